// The canvas's solid shapes, which are all made of horizontal spans.
#include <algorithm>
#include <cstdlib>
#include <utility>

#include "core/canvas.hpp"
#include "core/pixel_vector.hpp"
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

// Fills spans in one colour, and adds up what they cost.
class Brush {
 public:
  Brush(uint8_t* screen, Box clip, uint8_t value) : screen_(screen), clip_(clip), value_(PixelVector{} + value) {}

  [[nodiscard]] int cycles() const { return cycles_; }

  // The row must be inside the clip.
  void span(int64_t y, int64_t start, int64_t end) {
    const int64_t left = std::max<int64_t>(start, clip_.left);
    const int64_t right = std::min<int64_t>(end, clip_.right);
    if (right > left) {
      fill(y, left, right);
    }
  }

  // All of this span must be.
  void fill(int64_t y, int64_t left, int64_t right) {
    uint8_t* const row = screen_ + y * screen_size;
    cycles_ += span_cycles + static_cast<unsigned>(right - left) / span_pixels_per_cycle;
    if (right - left >= vector_pixels) {
      for (int64_t x = left; x < right - vector_pixels; x += vector_pixels) {
        poke(row + x, value_);
      }
      poke(row + right - vector_pixels, value_);
      return;
    }
    const int64_t x = std::min<int64_t>(left, screen_size - vector_pixels);
    const PixelVector covered = columns_mask(left - x, right - x);
    poke(row + x, (value_ & covered) | (peek<PixelVector>(row + x) & ~covered));
  }

 private:
  uint8_t* screen_;
  Box clip_;
  PixelVector value_;
  int cycles_ = 0;
};

}  // namespace

[[gnu::flatten]] void Canvas::fill(Box box, uint8_t value) {
  Brush brush(pixels_, box, value);
  for (int y = box.top; y < box.bottom && box.width() > 0; ++y) {
    brush.fill(y, box.left, box.right);
  }
  cycles_ += brush.cycles();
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

[[gnu::flatten]] void Canvas::round_shape(Point center, int32_t radius, int32_t color, bool hollow) {
  const int64_t x = on_screen(center).x;
  const int64_t y = on_screen(center).y;
  const int64_t diameter = 2 * int64_t{radius} + 1;
  const Box box = clip_.part(x - radius, y - radius, diameter, diameter);
  if (box.empty()) {
    return;
  }
  const int64_t nearest = std::abs(std::clamp<int64_t>(y, box.top, box.bottom - 1) - y);
  const int64_t farthest = std::max(y - box.top, box.bottom - 1 - y);
  Brush brush(pixels_, box, ink(color));
  int64_t outer = half_width(radius, nearest);
  for (int64_t distance = nearest; distance <= farthest; ++distance) {
    const int64_t next = half_width(radius, distance + 1);
    // The outline is what sticks out past the next row, and always the last pixel.
    const int64_t thickness = std::max<int64_t>(outer - next, 1);
    const auto draw_row = [&](int64_t row) {
      if (row < box.top || row >= box.bottom) {
        return;
      }
      brush.span(row, x - outer, hollow ? x - outer + thickness : x + outer + 1);
      if (hollow) {
        brush.span(row, x + outer + 1 - thickness, x + outer + 1);
      }
    };
    draw_row(y - distance);
    draw_row(y + distance);
    outer = next;
  }
  cycles_ += brush.cycles() + (farthest - nearest + 1) * circle_row_cycles;
}

[[gnu::flatten]] void Canvas::triangle(Point a, Point b, Point c, int32_t color) {
  const auto put_in_order = [](Point& upper, Point& lower) {
    if (lower.y < upper.y) {
      std::swap(upper, lower);
    }
  };
  put_in_order(a, b);
  put_in_order(b, c);
  put_in_order(a, b);

  // The edge from a to c bounds one side of both halves.
  Brush brush(pixels_, clip_, ink(color));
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
      brush.span(y, std::min(one, other), std::max(one, other));
      long_edge.advance();
      short_edge.advance();
    }
    cycles_ += int64_t{rows.height()} * triangle_row_cycles;
  }
  cycles_ += brush.cycles();
}

}  // namespace mote
