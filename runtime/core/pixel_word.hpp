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

// Sixteen pixels, as the compiler's own vectors: one register on x86-64 and Arm, and plain code elsewhere.
using PixelVector [[gnu::vector_size(16)]] = uint8_t;
using WordPair [[gnu::vector_size(16)]] = PixelWord;

// `pixels`, but for what is `below` where they are 0. Every pixel must be below 16.
inline PixelVector over(PixelVector pixels, PixelVector below) {
  return pixels | (below & reinterpret_cast<PixelVector>(pixels == 0));
}

// Draws two rows of eight pixels, with 0 transparent.
inline void lay_rows(uint8_t* upper, uint8_t* lower, WordPair pixels) {
  const WordPair below{peek<PixelWord>(upper), peek<PixelWord>(lower)};
  const auto rows =
      reinterpret_cast<WordPair>(over(reinterpret_cast<PixelVector>(pixels), reinterpret_cast<PixelVector>(below)));
  poke<PixelWord>(upper, rows[0]);
  poke<PixelWord>(lower, rows[1]);
}

}  // namespace mote
