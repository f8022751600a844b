// The checksum of save files, which on the desktop comes from zlib. There is no zlib to link for WebAssembly.
#include "formats/compression.hpp"

namespace mote {

uint32_t checksum(ByteView bytes) {
  constexpr uint32_t polynomial = 0xEDB88320;
  uint32_t remainder = UINT32_MAX;
  for (const uint8_t byte : bytes) {
    remainder ^= byte;
    for (int bit = 0; bit < 8; ++bit) {
      remainder = remainder >> 1 ^ (remainder & 1) * polynomial;
    }
  }
  return ~remainder;
}

}  // namespace mote
