// Pixels to PNG files. The same pixels always give the same bytes.
#pragma once

#include <vector>

#include "core/archive.hpp"
#include "formats/pictures/image.hpp"

namespace mote {

struct Picture;

struct IndexedImage {
  int width = 0;
  int height = 0;
  std::vector<Rgb> palette;     // 1 to 256 colours
  std::vector<uint8_t> pixels;  // row by row, each an index into the palette
  bool first_is_transparent = false;
};

Bytes encode_png(const IndexedImage& image);
Bytes encode_png(const Image& image);

// A screenshot: indexed, 128x128, with the colours of every bank up to the last that it shows.
Bytes encode_png(const Picture& picture);

}  // namespace mote
