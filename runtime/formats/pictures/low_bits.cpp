#include "formats/pictures/low_bits.hpp"

#include <algorithm>
#include <array>

namespace mote {
namespace {

constexpr std::array channel_shifts{16, 8, 0};
constexpr Rgb pair_mask = 3;
constexpr size_t pairs_in_byte = 4;

}  // namespace

size_t room_in_low_bits(const Image& image) {
  const auto carriers =
      std::count_if(image.pixels.begin(), image.pixels.end(), [](const Pixel& pixel) { return pixel.alpha == opaque; });
  return static_cast<size_t>(carriers) * channel_shifts.size() / pairs_in_byte;
}

void write_low_bits(Image& image, ByteView bytes) {
  size_t pair = 0;
  for (Pixel& pixel : image.pixels) {
    for (const int shift : channel_shifts) {
      if (pixel.alpha == opaque && pair < bytes.size() * pairs_in_byte) {
        const Rgb bits = bytes[pair / pairs_in_byte] >> (pair % pairs_in_byte * 2) & pair_mask;
        pixel.color = (pixel.color & ~(pair_mask << shift)) | bits << shift;
        ++pair;
      }
    }
  }
}

Bytes read_low_bits(const Image& image) {
  Bytes bytes;
  bytes.reserve(image.pixels.size());
  Rgb waiting = 0;
  size_t pairs = 0;  // in `waiting`
  for (const Pixel& pixel : image.pixels) {
    if (pixel.alpha != opaque) {
      continue;
    }
    for (const int shift : channel_shifts) {
      waiting |= (pixel.color >> shift & pair_mask) << 2 * pairs++;
    }
    if (pairs >= pairs_in_byte) {
      bytes.push_back(static_cast<uint8_t>(waiting));
      waiting >>= 8;
      pairs -= pairs_in_byte;
    }
  }
  return bytes;
}

}  // namespace mote
