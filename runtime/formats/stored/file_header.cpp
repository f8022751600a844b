#include "formats/stored/file_header.hpp"

#include "formats/bytes.hpp"
#include "formats/compression.hpp"

namespace mote {
namespace {

constexpr size_t checksum_offset = 8;
constexpr size_t version_offset = 12;
constexpr size_t size_offset = 16;
constexpr size_t contents_offset = 20;

}  // namespace

Bytes seal(const Format& format, ByteView contents) {
  Bytes bytes(contents_offset + contents.size());
  std::copy(format.magic.begin(), format.magic.end(), bytes.begin());
  poke(&bytes[version_offset], format.version);
  poke(&bytes[size_offset], static_cast<uint32_t>(contents.size()));
  std::copy(contents.begin(), contents.end(), bytes.begin() + contents_offset);
  poke(&bytes[checksum_offset], checksum(ByteView(bytes).subspan(version_offset)));
  return bytes;
}

std::variant<Unsealed, HeaderProblem> unseal(const Format& format, ByteView bytes) {
  if (!as_text(bytes).starts_with(format.magic)) {
    return HeaderProblem::other_format;
  }
  if (bytes.size() < contents_offset || peek<uint32_t>(&bytes[size_offset]) > bytes.size() - contents_offset) {
    return HeaderProblem::damaged;
  }
  const ByteView sealed = bytes.first(contents_offset + peek<uint32_t>(&bytes[size_offset]));
  if (peek<uint32_t>(&bytes[checksum_offset]) != checksum(sealed.subspan(version_offset))) {
    return HeaderProblem::damaged;
  }
  const auto version = peek<uint32_t>(&bytes[version_offset]);
  if (version > format.version) {
    return HeaderProblem::newer;
  }
  return Unsealed{version, sealed.subspan(contents_offset), bytes.subspan(sealed.size())};
}

}  // namespace mote
