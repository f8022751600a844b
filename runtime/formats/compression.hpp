// zlib's streams and its checksum.
#pragma once

#include <optional>

#include "core/archive.hpp"

namespace mote {

enum class Effort : uint8_t { least = 1, usual = 6, most = 9 };

Bytes compress_bytes(ByteView bytes, Effort effort = Effort::usual);

// Nothing if the stream is damaged or cut off, or holds more than `limit` bytes.
std::optional<Bytes> decompress_bytes(ByteView compressed, size_t limit);

// CRC-32, as PNG uses it.
uint32_t checksum(ByteView bytes);

}  // namespace mote
