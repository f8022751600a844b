#include "media/low_bits.hpp"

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
  Bytes bytes(room_in_low_bits(image));
  size_t pair = 0;
  for (const Pixel& pixel : image.pixels) {
    for (const int shift : channel_shifts) {
      if (pixel.alpha == opaque && pair < bytes.size() * pairs_in_byte) {
        bytes[pair / pairs_in_byte] |= (pixel.color >> shift & pair_mask) << (pair % pairs_in_byte * 2);
        ++pair;
      }
    }
  }
  return bytes;
}

}  // namespace mote
