// Converts a PNG's colours to sRGB with Little CMS.
#pragma once

#include <array>
#include <memory>
#include <optional>
#include <span>

#include "formats/pictures/png_chunks.hpp"

namespace mote {

// Red, green, blue and alpha. Linear light needs all 16 bits to tell dark colours apart.
using DeepPixel = std::array<uint16_t, 4>;

class SrgbConversion {
 public:
  // Nothing if the file has neither a usable RGB profile nor a gamma far from sRGB's.
  static std::optional<SrgbConversion> for_png(const PngChunks& chunks);

  void apply(std::span<DeepPixel> pixels) const;

 private:
  explicit SrgbConversion(void* transform);

  std::unique_ptr<void, void (*)(void*)> transform_;
};

}  // namespace mote
