// Makes PNG files by hand, in the forms that editors save and in broken ones.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "core/archive.hpp"
#include "formats/pictures/image.hpp"

namespace mote {

struct RawPng {
  enum ColorType : uint8_t { grey = 0, rgb = 2, indexed = 3, rgba = 6 };

  ImageSize size;
  ColorType type = rgba;
  int depth = 8;
  std::vector<int> samples;                           // of every pixel, row by row
  std::vector<std::pair<std::string, Bytes>> chunks;  // before the pixels
  bool interlaced = false;

  [[nodiscard]] Bytes file() const;
};

// `convert` takes red, green and blue from 0 to 1.
using Channels = std::array<double, 3>;
RawPng raw_rgba(const Image& image, int depth = 8, const std::function<Channels(Channels)>& convert = {});

Image filled_image(ImageSize size, Pixel pixel);

// From sRGB, by the formulas of the standards, and the `iCCP` chunks that say so.
Channels to_linear_light(Channels color);
Channels to_display_p3(Channels color);
std::pair<std::string, Bytes> linear_light_profile();
std::pair<std::string, Bytes> display_p3_profile();

}  // namespace mote
