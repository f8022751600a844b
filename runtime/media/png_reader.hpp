// PNG files to pixels. A damaged file is always refused, and a large one before it is decoded.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "core/archive.hpp"
#include "core/graphics.hpp"

namespace mote {

inline constexpr size_t max_png_size = 32U << 20;  // bytes of any PNG file
inline constexpr int max_png_side = 4096;

struct ImageSize {
  int width = 0;
  int height = 0;

  bool operator==(const ImageSize&) const = default;
};

struct Pixel {
  Rgb color = 0;
  uint8_t alpha = 255;

  bool operator==(const Pixel&) const = default;
};

struct Image {
  ImageSize size;
  std::vector<Pixel> pixels;   // row by row, with the values that the file stores
  std::vector<Pixel> in_srgb;  // the same through the file's colour profile; empty when it has none
};

// Checks that the file is a whole, undamaged PNG, without decoding it. `file` names it in messages.
ImageSize measure_png(const std::string& file, ByteView png);

// Refuses what `measure_png` does, and a side over `max_png_side`.
Image decode_png(const std::string& file, ByteView png);

}  // namespace mote
