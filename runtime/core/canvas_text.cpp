// The canvas's text. Glyphs are narrower than tiles, so a line's glyphs are first gathered, as bits, into tiles that
// do not overlap.
#include <algorithm>
#include <array>
#include <bit>
#include <utility>

#include "core/arithmetic.hpp"
#include "core/canvas.hpp"
#include "core/tile_blit.hpp"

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

[[gnu::flatten]] int64_t Canvas::text_line(const Font& font, std::string_view& message, Place place, uint8_t value) {
  const Box clip = clip_;
  if (!clip.touches(0, place.y, screen_size, tile_size)) {
    return lay_out_line(font, message, [](const Glyph& /*glyph*/, int64_t /*x*/) {});
  }
  // The tile at `left` and the one after it, each with a byte for each row, as in a glyph.
  int left = static_cast<int>(std::clamp<int64_t>(place.x, -tile_size, screen_size));
  uint64_t current = 0;
  uint64_t next = 0;
  const Inks inks(value);
  const auto move_on = [&] {
    if (current != 0 && left > clip.left - tile_size && left < clip.right) {
      blit(pixels_, clip, left, static_cast<int>(place.y), inks,
           [bits = current](int row) { return glyph_rows[bits >> 8 * row & 0xFF]; });
    }
    current = std::exchange(next, 0);
    left += tile_size;
  };
  int drawn = 0;
  const int64_t end = lay_out_line(font, message, [&](const Glyph& glyph, int64_t offset) {
    const int64_t x = place.x + offset;
    if (x > clip.left - tile_size && x < clip.right) {
      while (x >= left + tile_size) {
        move_on();
      }
      const auto shift = static_cast<unsigned>(x - left);
      const auto bits = std::bit_cast<uint64_t>(glyph.rows);
      const uint64_t staying = repeated(0xFF >> shift);
      current |= (bits & staying) << shift;
      next |= (bits & ~staying) >> (tile_size - shift);
      ++drawn;
    }
  });
  while ((current | next) != 0) {
    move_on();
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
