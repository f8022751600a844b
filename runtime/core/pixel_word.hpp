// Works on eight pixels at once, as the bytes of one 64-bit word. The lowest byte is the leftmost pixel.
#pragma once

#include <cstdint>

#include "core/archive.hpp"

namespace mote {

using PixelWord = uint64_t;

constexpr PixelWord repeated(uint8_t value) { return value * PixelWord{0x0101010101010101}; }

// Clears whatever a cart left in the high bits of each pixel.
constexpr PixelWord nibbles(PixelWord pixels) { return pixels & repeated(15); }

// 0xFF for each pixel that is not 0. Every pixel must be below 16.
constexpr PixelWord opaque_mask(PixelWord pixels) { return ((pixels + repeated(15)) >> 4 & repeated(1)) * 0xFF; }

// Replaces the pixels at `target` where `mask` is set.
inline void blend(uint8_t* target, PixelWord pixels, PixelWord mask) {
  const auto below = peek<PixelWord>(target);
  poke(target, below ^ ((below ^ pixels) & mask));
}

}  // namespace mote
