// The pictures that a cart brings: palettes, its sheet of tiles and its font.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

namespace mote {

inline constexpr int color_count = 16;
inline constexpr int tile_size = 8;

using Rgb = uint32_t;  // 0xRRGGBB
using Palette = std::array<Rgb, color_count>;

// All of a cart's sheets, one under another. Tile n is at column n % 16 of row n / 16.
struct Sheet {
  static constexpr int columns = 16;
  static constexpr int width = columns * tile_size;
  static constexpr int max_height = 4096;

  std::vector<uint8_t> pixels;  // whole rows of tiles, a colour below 16 per pixel; 0 is transparent

  [[nodiscard]] int height() const { return static_cast<int>(pixels.size()) / width; }
  // That pixel, or null outside the sheet.
  [[nodiscard]] const uint8_t* find(int64_t x, int64_t y) const {
    const bool inside = static_cast<uint64_t>(x) < width && static_cast<uint64_t>(y) < pixels.size() / width;
    return inside ? pixels.data() + y * width + x : nullptr;
  }
  // The top left pixel of a tile, or null when the sheet has no such tile.
  [[nodiscard]] const uint8_t* tile(uint32_t number) const {
    return find(int64_t{number % columns} * tile_size, int64_t{number / columns} * tile_size);
  }
  [[nodiscard]] uint8_t color_at(int64_t x, int64_t y) const {
    const uint8_t* pixel = find(x, y);
    return pixel != nullptr ? *pixel : 0;
  }
  static void transfer(auto& archive, auto& self) { archive(self.pixels); }
};

struct Glyph {
  uint8_t advance = 0;            // pixels to the next glyph, the gap included
  std::array<uint8_t, 8> rows{};  // bit 0 is the leftmost pixel

  static void transfer(auto& archive, auto& self) { archive(self.advance, self.rows); }
};

struct Font {
  static constexpr int first_character = ' ';

  uint8_t line_height = 0;
  std::array<Glyph, 96> glyphs{};  // the last stands in for every character outside ASCII

  static void transfer(auto& archive, auto& self) { archive(self.line_height, self.glyphs); }
};

inline const Glyph& glyph_for(const Font& font, char byte) {
  return font.glyphs[std::min<size_t>(static_cast<uint8_t>(byte) - Font::first_character, font.glyphs.size() - 1)];
}

}  // namespace mote
