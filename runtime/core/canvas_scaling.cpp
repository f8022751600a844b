// The canvas's stretched and rotated sprites. Each pixel takes the colour of the sheet under its centre.
#include <array>
#include <cstdlib>

#include "core/canvas.hpp"
#include "core/ramp.hpp"
#include "core/trigonometry.hpp"

namespace mote {
namespace {

constexpr int stretched_pixel_cycles = 1;
constexpr int rotated_pixel_cycles = 2;
constexpr int scaled_line_cycles = 2;

using SheetPositions = std::array<int64_t, screen_size>;

// Where in the sheet `count` pixels fall along one axis, from the `first` of a sprite that is `size` pixels long.
void stretch_axis(SheetPositions& positions, int64_t source_start, int64_t source_size, int64_t size, bool flip,
                  int64_t first, int count) {
  Ramp offset(source_size, size, source_size / 2, first);
  for (int i = 0; i < count; ++i) {
    positions[i] = source_start + (flip ? source_size - 1 - offset.value() : offset.value());
    offset.advance();
  }
}

}  // namespace

void Canvas::sprite_stretched(const Sheet& sheet, Region source, Point corner, int32_t width, int32_t height,
                              bool flip_x, bool flip_y) {
  const Place place = on_screen(corner);
  const Box box = clip_.part(place.x, place.y, width, height);
  if (box.empty() || source.width <= 0 || source.height <= 0) {
    return;
  }
  SheetPositions columns;
  SheetPositions rows;
  stretch_axis(columns, source.x, source.width, width, flip_x, box.left - place.x, box.width());
  stretch_axis(rows, source.y, source.height, height, flip_y, box.top - place.y, box.height());
  for (int y = 0; y < box.height(); ++y) {
    uint8_t* target = address(box.left, box.top + y);
    for (int x = 0; x < box.width(); ++x) {
      const uint8_t color = sheet.color_at(columns[x], rows[y]);
      target[x] = color != 0 ? ink(color) : target[x];
    }
  }
  cycles_ += box.width() * box.height() * stretched_pixel_cycles + (box.width() + box.height()) * scaled_line_cycles;
}

void Canvas::sprite_rotated(const Sheet& sheet, Region block, Point center, int32_t angle, int32_t scale, bool flip_x) {
  if (scale <= 0 || block.width == 0) {
    return;
  }
  const int64_t cos = fix_cos(angle);
  const int64_t sin = fix_sin(angle);
  // Half the size of the turned block, with a margin for the rounding of the sine and cosine.
  const auto reach = [&](int64_t along, int64_t across) {
    const int64_t half = (std::abs(cos) * along + std::abs(sin) * across) * scale >> 33;
    return half + half / 1024 + 1;
  };
  const int64_t reach_x = reach(block.width, block.height);
  const int64_t reach_y = reach(block.height, block.width);
  const Place place = on_screen(center);
  const Box box = clip_.part(place.x - reach_x, place.y - reach_y, 2 * reach_x, 2 * reach_y);
  if (box.empty()) {
    return;
  }

  // Distances are in half pixels, which makes the centres of pixels whole numbers.
  const int64_t dx = 2 * (box.left - place.x) + 1;
  const int64_t dy = 2 * (box.top - place.y) + 1;
  const int64_t run = 2 * int64_t{scale};
  Ramp row_u(2 * sin, run, dx * cos + dy * sin + int64_t{block.width} * scale);
  Ramp row_v(2 * cos, run, dy * cos - dx * sin + int64_t{block.height} * scale);
  Ramp u(2 * cos, run, 0);
  Ramp v(-2 * sin, run, 0);
  for (int y = box.top; y < box.bottom; ++y) {
    u.start_at(row_u);
    v.start_at(row_v);
    uint8_t* target = address(0, y);
    for (int x = box.left; x < box.right; ++x) {
      if (u.value() >= 0 && u.value() < block.width && v.value() >= 0 && v.value() < block.height) {
        const int64_t column = flip_x ? block.width - 1 - u.value() : u.value();
        const uint8_t color = sheet.color_at(block.x + column, block.y + v.value());
        target[x] = color != 0 ? ink(color) : target[x];
      }
      u.advance();
      v.advance();
    }
    row_u.advance();
    row_v.advance();
  }
  cycles_ += box.width() * box.height() * rotated_pixel_cycles + (box.width() + box.height()) * scaled_line_cycles;
}

}  // namespace mote
