// The canvas's lines, plain and textured.
#include <algorithm>
#include <cstdlib>
#include <utility>

#include "core/canvas.hpp"
#include "core/ramp.hpp"

namespace mote {
namespace {

constexpr int plain_step_cycles = 1;
constexpr int textured_step_cycles = 3;

int32_t wrap_around(int32_t position, int32_t size) {
  const bool power_of_two = (size & (size - 1)) == 0;
  return power_of_two ? position & (size - 1) : arithmetic::modulo(position, size);
}

}  // namespace

// Calls paint(pixel, steps from `from`) for each pixel of the line that is inside the clip.
template <class Paint>
void Canvas::trace(Point from, Point to, int step_cycles, Paint paint) {
  Place start = on_screen(from);
  Place end = on_screen(to);
  Box box = clip_.part(std::min(start.x, end.x), std::min(start.y, end.y), std::abs(end.x - start.x) + 1,
                       std::abs(end.y - start.y) + 1);
  if (box.empty()) {
    return;
  }
  // From here on x is the longer axis, and the line runs towards greater x.
  const bool steep = std::abs(end.y - start.y) > std::abs(end.x - start.x);
  if (steep) {
    std::swap(start.x, start.y);
    std::swap(end.x, end.y);
    box = {box.top, box.left, box.bottom, box.right};
  }
  const int64_t origin = start.x;
  if (end.x < start.x) {
    std::swap(start, end);
  }
  const int64_t x_stride = steep ? screen_size : 1;
  const int64_t y_stride = steep ? 1 : screen_size;
  const int64_t run = std::max<int64_t>(end.x - start.x, 1);
  uint8_t* const pixels = pixels_;
  Ramp drift(end.y - start.y, run, run / 2, box.left - start.x);
  for (int64_t x = box.left; x < box.right; ++x) {
    const int64_t y = start.y + drift.value();
    if (y >= box.top && y < box.bottom) {
      paint(pixels[x * x_stride + y * y_stride], std::abs(x - origin));
    }
    drift.advance();
  }
  cycles_ += int64_t{box.width()} * step_cycles;
}

template <class Texture>
void Canvas::trace_texture(Point from, Point to, TextureWalk walk, Texture texture) {
  trace(from, to, textured_step_cycles, [this, walk, texture](uint8_t& target, int64_t steps) {
    const uint8_t color =
        texture(arithmetic::wrap(walk.u + steps * walk.du) >> 16, arithmetic::wrap(walk.v + steps * walk.dv) >> 16);
    target = color != 0 ? ink(color) : target;
  });
}

void Canvas::line(Point from, Point to, int32_t color) {
  trace(from, to, plain_step_cycles, [value = ink(color)](uint8_t& target, int64_t /*steps*/) { target = value; });
}

void Canvas::textured_line(const Sheet& sheet, Region block, Point from, Point to, TextureWalk walk) {
  if (block.width == 0) {
    return;
  }
  trace_texture(from, to, walk, [&sheet, block](int32_t u, int32_t v) {
    return sheet.color_at(block.x + wrap_around(u, block.width), block.y + wrap_around(v, block.height));
  });
}

void Canvas::map_line(const Sheet& sheet, const Map& map, const Legend& legend, Point from, Point to,
                      TextureWalk walk) {
  trace_texture(from, to, walk, [&](int32_t u, int32_t v) -> uint8_t {
    if (u < 0 || v < 0) {
      return 0;
    }
    const uint8_t* tile = sheet.tile(tile_of_cell(map, legend, u / tile_size, v / tile_size));
    return tile != nullptr ? tile[v % tile_size * Sheet::width + u % tile_size] : 0;
  });
}

}  // namespace mote
