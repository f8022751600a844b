// What each drawing operation puts at one pixel, worked out for that pixel alone, in numbers too wide to overflow.
// Positions are measured from the shape's own corner or centre unless the shape has several points.
#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <utility>

#include "core/arithmetic.hpp"
#include "core/cart.hpp"
#include "core/trigonometry.hpp"

namespace mote::oracle {

__extension__ using Wide = __int128;
using Color = std::optional<int>;  // nothing where the pixel stays as it was

struct Spot {
  Wide x;
  Wide y;
};

inline Wide magnitude(Wide value) { return value < 0 ? -value : value; }
inline Wide quotient(Wide a, Wide b) { return (a - (a < 0 ? b - 1 : 0)) / b; }
inline bool in_rect(Spot at, Wide width, Wide height) {
  return at.x >= 0 && at.y >= 0 && at.x < width && at.y < height;
}

inline bool in_circle(Spot at, Wide radius) {
  return radius >= 0 && ((at.x == 0 && at.y == 0) || at.x * at.x + at.y * at.y < radius * radius + radius);
}

// Whether the pixel is in the shape and next to one that is not.
bool on_outline(Spot at, auto inside) {
  return inside(at) && !(inside(Spot{at.x - 1, at.y}) && inside(Spot{at.x + 1, at.y}) && inside(Spot{at.x, at.y - 1}) &&
                         inside(Spot{at.x, at.y + 1}));
}

// How many pixels of the line come before this one, if it is on the line. Halves round down the screen, or right.
inline std::optional<Wide> step_on_line(Spot at, Spot from, Spot to) {
  if (magnitude(to.y - from.y) > magnitude(to.x - from.x)) {
    return step_on_line({at.y, at.x}, {from.y, from.x}, {to.y, to.x});
  }
  if (at.x < std::min(from.x, to.x) || at.x > std::max(from.x, to.x)) {
    return std::nullopt;
  }
  const Wide length = std::max<Wide>(magnitude(to.x - from.x), 1);
  const Wide step = magnitude(at.x - from.x);
  const Wide y = from.y + quotient(2 * step * (to.y - from.y) + length, 2 * length);
  return y == at.y ? std::optional(step) : std::nullopt;
}

// A ray that goes left from the pixel's centre crosses an odd number of edges. Touching one counts.
inline bool in_triangle(Spot at, const std::array<Spot, 3>& corners) {
  bool inside = false;
  for (int i = 0; i < 3; ++i) {
    Spot top = corners[i];
    Spot bottom = corners[(i + 1) % 3];
    if (top.y > bottom.y) {
      std::swap(top, bottom);
    }
    if (at.y >= top.y && at.y < bottom.y &&
        (2 * (at.x - top.x) + 1) * (bottom.y - top.y) >= (2 * (at.y - top.y) + 1) * (bottom.x - top.x)) {
      inside = !inside;
    }
  }
  return inside;
}

inline Color sheet_color(const Sheet& sheet, Spot at) {
  const int color = in_rect(at, 128, sheet.height()) ? sheet.pixels[static_cast<size_t>(at.y * 128 + at.x)] : 0;
  return color != 0 ? Color(color) : std::nullopt;
}

struct Block {
  Wide tile;
  Wide width;  // in pixels
  Wide height;

  Block(int32_t first, int32_t columns, int32_t rows)
      : tile(first), width(8 * std::clamp(columns, 0, 255)), height(8 * std::clamp(rows, 0, 255)) {}

  [[nodiscard]] Color color(const Sheet& sheet, Spot at) const {
    return tile >= 0 && in_rect(at, width, height) ? sheet_color(sheet, {tile % 16 * 8 + at.x, tile / 16 * 8 + at.y})
                                                   : std::nullopt;
  }
};

inline Color sprite(const Sheet& sheet, Spot at, Block block, bool flip_x, bool flip_y, int32_t turns) {
  // Undoes the turns one at a time, the last first.
  for (int turn = turns & 3; turn > 0; --turn) {
    at = {at.y, (turn % 2 == 1 ? block.height : block.width) - 1 - at.x};
  }
  return block.color(sheet, {flip_x ? block.width - 1 - at.x : at.x, flip_y ? block.height - 1 - at.y : at.y});
}

inline Color rotated(const Sheet& sheet, Spot at, Block block, Wide cos, Wide sin, Wide scale, bool flip_x) {
  if (scale <= 0) {
    return std::nullopt;
  }
  const Spot doubled{2 * at.x + 1, 2 * at.y + 1};
  const Wide u = quotient(doubled.x * cos + doubled.y * sin, 2 * scale) + block.width / 2;
  const Wide v = quotient(doubled.y * cos - doubled.x * sin, 2 * scale) + block.height / 2;
  return sprite(sheet, {u, v}, block, flip_x, false, 0);
}

// Which of `source_size` pixels lies under the centre of pixel `position` of `size`.
inline Wide stretched(Wide position, Wide size, Wide source_size, bool flip) {
  const Wide source = (2 * position + 1) * source_size / (2 * size);
  return flip ? source_size - 1 - source : source;
}

inline Color map_color(const Cart& cart, const Map& map, Spot at) {
  if (!in_rect(at, Wide{map.width} * 8, Wide{map.height} * 8)) {
    return std::nullopt;
  }
  const uint8_t cell = map.cells[static_cast<size_t>(at.y / 8 * map.width + at.x / 8)];
  return Block(cart.legend[cell].tile, 1, 1).color(cart.sheet, {at.x % 8, at.y % 8});
}

}  // namespace mote::oracle
