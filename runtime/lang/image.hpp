// A cart's RAM as it is at power-on, laid out while the cart compiles.
#pragma once

#include <map>
#include <optional>
#include <string_view>

#include "core/archive.hpp"
#include "lang/source.hpp"

namespace mote::lang {

class Image {
 public:
  explicit Image(Sources& sources) : sources_(sources) {}

  // Room for `size` bytes, all zero. `span` is blamed when RAM runs out.
  uint32_t reserve(uint32_t size, Span span);
  void write(uint32_t address, ByteView bytes);
  // The address of constant bytes. Equal constants share one.
  uint32_t intern(const Bytes& bytes, Span span);
  // The same for bytes that outlive the image. Asking again takes no time.
  uint32_t address_of(const Bytes* table, Span span);
  uint32_t intern_text(std::string_view text, Span span);

  // Where `address_of` has put those bytes, if it has.
  [[nodiscard]] std::optional<uint32_t> find(const Bytes* table) const;
  [[nodiscard]] const std::map<std::string, uint32_t>& constants() const { return interned_; }

  // Reads back what `intern` or `intern_text` stored.
  [[nodiscard]] int32_t word_at(uint32_t address) const;
  [[nodiscard]] std::string_view text_at(uint32_t address) const;

  // The first address that is not taken.
  [[nodiscard]] uint32_t end() const;
  // RAM from `data_address` up to the last byte that is not zero.
  [[nodiscard]] Bytes initial_data() const;
  [[nodiscard]] ByteView bytes_from(uint32_t address) const;

 private:
  Sources& sources_;
  Bytes bytes_;
  std::map<std::string, uint32_t> interned_;
  std::map<const Bytes*, uint32_t> tables_;
};

// A count and then the text, with zeros up to `size` bytes.
Bytes counted_text(std::string_view text, size_t size);

}  // namespace mote::lang
