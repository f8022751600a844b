// The canvas's solid shapes, which are all made of horizontal spans.
#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <utility>

#include "core/canvas.hpp"
#include "core/ramp.hpp"
#include "core/trigonometry.hpp"

namespace mote {
namespace {

constexpr int span_cycles = 2;
constexpr int span_pixels_per_cycle = 32;
constexpr int circle_row_cycles = 16;
constexpr int triangle_row_cycles = 3;

// How far a circle reaches to each side, `distance` rows from its centre; -1 beyond its top and bottom.
int64_t half_width(int64_t radius, int64_t distance) {
  // Just under (radius + 1/2)^2, which leaves no lone pixel at the four ends.
  const int64_t limit = radius * radius + std::max<int64_t>(radius - 1, 0);
  return distance > radius ? -1 : int64_t{square_root(limit - distance * distance)};
}

// For each row from `first` rows below `top`, the leftmost pixel whose centre is not left of the edge, as an offset
// from `top`.
Ramp triangle_edge(Point top, Point bottom, int64_t first) {
  const int64_t across = int64_t{bottom.x} - top.x;
  const int64_t down = int64_t{bottom.y} - top.y;
  return {across, down, (across + down - 1) >> 1, first};
}

}  // namespace

void Canvas::fill(Box box, uint8_t value) {
  if (box.empty()) {
    return;
  }
  for (int y = box.top; y < box.bottom; ++y) {
    std::memset(address(box.left, y), value, box.width());
  }
  cycles_ += int64_t{box.height()} * (span_cycles + box.width() / span_pixels_per_cycle);
}

void Canvas::rect(Point corner, int32_t width, int32_t height, int32_t color) {
  const Place place = on_screen(corner);
  fill(clip_.part(place.x, place.y, width, height), ink(color));
}

void Canvas::rect_outline(Point corner, int32_t width, int32_t height, int32_t color) {
  if (width <= 0 || height <= 0) {
    return;
  }
  const auto [x, y] = on_screen(corner);
  fill(clip_.part(x, y, width, 1), ink(color));
  fill(clip_.part(x, y + height - 1, width, 1), ink(color));
  fill(clip_.part(x, y + 1, 1, height - 2), ink(color));
  fill(clip_.part(x + width - 1, y + 1, 1, height - 2), ink(color));
}

void Canvas::round_shape(Point center, int32_t radius, int32_t color, bool hollow) {
  const auto [x, y] = on_screen(center);
  const int64_t diameter = 2 * int64_t{radius} + 1;
  const Box box = clip_.part(x - radius, y - radius, diameter, diameter);
  if (box.empty()) {
    return;
  }
  const int64_t nearest = std::abs(std::clamp<int64_t>(y, box.top, box.bottom - 1) - y);
  const int64_t farthest = std::max(y - box.top, box.bottom - 1 - y);
  int64_t outer = half_width(radius, nearest);
  for (int64_t distance = nearest; distance <= farthest; ++distance) {
    const int64_t next = half_width(radius, distance + 1);
    // The outline is what sticks out past the next row, and always the last pixel.
    const int64_t thickness = std::max<int64_t>(outer - next, 1);
    for (const int64_t row : {y - distance, y + distance}) {
      if (hollow) {
        fill(box.part(x - outer, row, thickness, 1), ink(color));
        fill(box.part(x + outer + 1 - thickness, row, thickness, 1), ink(color));
      } else {
        fill(box.part(x - outer, row, 2 * outer + 1, 1), ink(color));
      }
    }
    outer = next;
    cycles_ += circle_row_cycles;
  }
}

void Canvas::triangle(Point a, Point b, Point c, int32_t color) {
  const auto put_in_order = [](Point& upper, Point& lower) {
    if (lower.y < upper.y) {
      std::swap(upper, lower);
    }
  };
  put_in_order(a, b);
  put_in_order(b, c);
  put_in_order(a, b);

  // The edge from a to c bounds one side of both halves.
  const Place apex = on_screen(a);
  for (const auto& [top, bottom] : {std::pair{a, b}, std::pair{b, c}}) {
    const Place start = on_screen(top);
    const Box rows = clip_.part(0, start.y, screen_size, int64_t{bottom.y} - top.y);
    if (rows.empty()) {
      continue;
    }
    Ramp long_edge = triangle_edge(a, c, rows.top - apex.y);
    Ramp short_edge = triangle_edge(top, bottom, rows.top - start.y);
    for (int y = rows.top; y < rows.bottom; ++y) {
      const int64_t one = apex.x + long_edge.value();
      const int64_t other = start.x + short_edge.value();
      fill(rows.part(std::min(one, other), y, std::abs(one - other), 1), ink(color));
      long_edge.advance();
      short_edge.advance();
    }
    cycles_ += int64_t{rows.height()} * triangle_row_cycles;
  }
}

}  // namespace mote
