// The canvas's text. Glyphs are narrower than stamps, so a line's glyphs are first gathered, as bits, into stamps that
// do not overlap.
#include <algorithm>
#include <array>
#include <bit>

#include "core/arithmetic.hpp"
#include "core/canvas.hpp"
#include "core/stamp.hpp"

namespace mote {
namespace {

constexpr int glyph_cycles = 12;

// For each row that a glyph can have, its pixels as the colours 0 and 1.
constexpr auto glyph_rows = [] {
  std::array<PixelWord, 256> rows{};
  for (size_t bits = 1; bits < rows.size(); ++bits) {
    rows[bits] = rows[bits / 2] << 8 | (bits & 1);
  }
  return rows;
}();

// Calls visit(glyph, x) for each character up to the end of the line, and gives the x that follows the last. What is
// left in `message` is empty or starts with the newline.
int64_t lay_out_line(const Font& font, std::string_view& message, auto visit) {
  int64_t x = 0;
  for (; !message.empty() && message.front() != '\n'; message.remove_prefix(1)) {
    const auto byte = static_cast<uint8_t>(message.front());
    const bool continues_utf8 = (byte & 0xC0) == 0x80;
    if (!continues_utf8) {
      const Glyph& glyph = font.glyphs[std::min<size_t>(byte - Font::first_character, font.glyphs.size() - 1)];
      visit(glyph, x);
      x += glyph.advance;
    }
  }
  return x;
}

}  // namespace

int64_t Canvas::text_line(const Font& font, std::string_view& message, Place place, uint8_t value) {
  const Box clip = clip_;
  if (!clip.touches(0, place.y, screen_size, tile_size)) {
    return lay_out_line(font, message, [](const Glyph& /*glyph*/, int64_t /*x*/) {});
  }
  // A byte for each row, as in a glyph. The first stamp and the last are off the screen.
  std::array<uint64_t, screen_size / tile_size + 2> stamps{};
  int drawn = 0;
  unsigned touched = 0;
  const int64_t end = lay_out_line(font, message, [&](const Glyph& glyph, int64_t offset) {
    const int64_t x = place.x + offset;
    if (x > clip.left - tile_size && x < clip.right) {
      const auto column = static_cast<unsigned>(x + tile_size) / tile_size;
      const auto shift = static_cast<unsigned>(x) % tile_size;
      const auto bits = std::bit_cast<uint64_t>(glyph.rows);
      const uint64_t staying = repeated(0xFF >> shift);
      stamps[column] |= (bits & staying) << shift;
      stamps[column + 1] |= (bits & ~staying) >> (tile_size - shift);
      touched |= 3U << column;
      ++drawn;
    }
  });
  for (; touched != 0; touched &= touched - 1) {
    const int column = std::countr_zero(touched);
    const int x = (column - 1) * tile_size;
    if (const uint64_t bits = stamps[column]; bits != 0 && x > clip.left - tile_size && x < clip.right) {
      stamp(pixels_, clip, x, static_cast<int>(place.y), Inks(value),
            [bits](int row) { return glyph_rows[bits >> 8 * row & 0xFF]; });
    }
  }
  cycles_ += int64_t{drawn} * glyph_cycles;
  return end;
}

int32_t Canvas::text(const Font& font, std::string_view message, Point corner, int32_t color) {
  for (Place place = on_screen(corner);; place.y += font.line_height, message.remove_prefix(1)) {
    const int64_t end = text_line(font, message, place, ink(color));
    if (message.empty()) {
      return arithmetic::wrap(corner.x + end);
    }
  }
}

int32_t text_width(const Font& font, std::string_view message) {
  for (int64_t width = 0;; message.remove_prefix(1)) {
    width = std::max(width, lay_out_line(font, message, [](const Glyph& /*glyph*/, int64_t /*x*/) {}) - 1);
    if (message.empty()) {
      return arithmetic::wrap(width);
    }
  }
}

}  // namespace mote
