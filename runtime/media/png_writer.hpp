// Pixels to indexed PNG files. The same pixels always give the same bytes.
#pragma once

#include <vector>

#include "core/archive.hpp"
#include "core/graphics.hpp"

namespace mote {

struct Picture;

struct IndexedImage {
  int width = 0;
  int height = 0;
  std::vector<Rgb> palette;     // 1 to 256 colours
  std::vector<uint8_t> pixels;  // row by row, each an index into the palette
};

Bytes encode_png(const IndexedImage& image);

// A screenshot, at 128x128.
Bytes encode_png(const Picture& picture);

}  // namespace mote
