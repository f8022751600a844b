// A picture of any size in full colour, and what is done with single colours.
#pragma once

#include <algorithm>
#include <cstdlib>
#include <vector>

#include "core/graphics.hpp"

namespace mote {

inline constexpr uint8_t opaque = 255;

struct Pixel {
  Rgb color = 0;
  uint8_t alpha = opaque;

  bool operator==(const Pixel&) const = default;
};

struct ImageSize {
  int width = 0;
  int height = 0;

  bool operator==(const ImageSize&) const = default;
  [[nodiscard]] size_t area() const { return static_cast<size_t>(width) * static_cast<size_t>(height); }
};

struct Image {
  ImageSize size;
  std::vector<Pixel> pixels;  // row by row

  bool operator==(const Image&) const = default;
  [[nodiscard]] Pixel& at(int x, int y) { return pixels[index_of(x, y)]; }
  [[nodiscard]] const Pixel& at(int x, int y) const { return pixels[index_of(x, y)]; }

 private:
  [[nodiscard]] size_t index_of(int x, int y) const { return ImageSize{size.width, y}.area() + static_cast<size_t>(x); }
};

constexpr uint8_t red_of(Rgb color) { return static_cast<uint8_t>(color >> 16); }
constexpr uint8_t green_of(Rgb color) { return static_cast<uint8_t>(color >> 8); }
constexpr uint8_t blue_of(Rgb color) { return static_cast<uint8_t>(color); }
constexpr Rgb make_rgb(uint8_t red, uint8_t green, uint8_t blue) { return Rgb{red} << 16 | Rgb{green} << 8 | blue; }

// The difference in the channel that differs most.
inline int color_distance(Rgb a, Rgb b) {
  return std::max(
      {std::abs(red_of(a) - red_of(b)), std::abs(green_of(a) - green_of(b)), std::abs(blue_of(a) - blue_of(b))});
}

}  // namespace mote
