#include "lang/image.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/video_memory.hpp"

namespace mote::lang {

uint32_t Image::reserve(uint32_t size, Span span) {
  const uint32_t address = end();
  if (size > max_ram - address) {
    sources_.fail(span, fmt::format("this needs {} bytes of RAM, and only {} are left", size, max_ram - address),
                  "a cart has 1 MiB; `u8` and `i16` take less room than `int`");
  }
  bytes_.resize(bytes_.size() + (size + 3) / 4 * 4);
  return address;
}

void Image::write(uint32_t address, ByteView bytes) {
  std::copy(bytes.begin(), bytes.end(), bytes_.begin() + (address - data_address));
}

uint32_t Image::intern(const Bytes& bytes, Span span) {
  uint32_t& address = interned_[std::string(bytes.begin(), bytes.end())];
  if (address == 0) {
    address = reserve(static_cast<uint32_t>(bytes.size()), span);
    write(address, bytes);
  }
  return address;
}

uint32_t Image::address_of(const Bytes* table, Span span) {
  uint32_t& address = tables_[table];
  if (address == 0) {
    address = intern(*table, span);
  }
  return address;
}

uint32_t Image::intern_text(std::string_view text, Span span) {
  return text.empty() ? 0 : intern(counted_text(text, count_size + text.size()), span);
}

std::optional<uint32_t> Image::find(const Bytes* table) const {
  const auto found = tables_.find(table);
  return found == tables_.end() ? std::nullopt : std::optional(found->second);
}

int32_t Image::word_at(uint32_t address) const {
  return address < data_address ? 0 : peek<int32_t>(&bytes_[address - data_address]);
}

std::string_view Image::text_at(uint32_t address) const {
  if (address == 0) {
    return {};
  }
  return {reinterpret_cast<const char*>(bytes_.data()) + (address - data_address) + count_size,
          static_cast<size_t>(word_at(address))};
}

uint32_t Image::end() const { return static_cast<uint32_t>(data_address + bytes_.size()); }

Bytes Image::initial_data() const {
  return {bytes_.begin(), std::find_if(bytes_.rbegin(), bytes_.rend(), [](uint8_t byte) { return byte != 0; }).base()};
}

ByteView Image::bytes_from(uint32_t address) const { return ByteView(bytes_).subspan(address - data_address); }

Bytes counted_text(std::string_view text, size_t size) {
  Bytes bytes(size);
  poke(bytes.data(), static_cast<uint32_t>(text.size()));
  std::copy(text.begin(), text.end(), bytes.begin() + count_size);
  return bytes;
}

}  // namespace mote::lang
