// The header of every binary format: 8 bytes that name it; a checksum of all that follows, a version and the
// contents' size, 32 bits each; and the contents. No version may change this layout, since it is how an older Mote
// tells a newer file from a damaged one.
#pragma once

#include <string_view>
#include <variant>

#include "core/archive.hpp"

namespace mote {

struct Format {
  std::string_view magic;  // 8 characters
  uint32_t version = 0;
};

enum class HeaderProblem { other_format, damaged, newer };

Bytes seal(const Format& format, ByteView contents);

struct Unsealed {
  uint32_t version = 0;  // the file's own, which may be earlier than the format's
  ByteView contents;
  ByteView rest;  // whatever follows them
};

std::variant<Unsealed, HeaderProblem> unseal(const Format& format, ByteView bytes);

// For a reader that needs neither the version nor the cause of a failure.
template <class T>
std::optional<T> unseal_as(const Format& format, ByteView bytes) {
  const auto unsealed = unseal(format, bytes);
  const auto* found = std::get_if<Unsealed>(&unsealed);
  return found != nullptr ? from_bytes<T>(found->contents) : std::nullopt;
}

}  // namespace mote
