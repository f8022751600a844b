// Draws shapes and text on any framebuffer, through a camera, a clip and a remap. Every argument may hold any value,
// and the time taken depends on the pixels inside the clip, not on the size of the shape.
#pragma once

#include <cstdint>
#include <string_view>

#include "core/pen.hpp"

namespace mote {

inline constexpr Remap identity_remap{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};

struct Point {
  int32_t x = 0;
  int32_t y = 0;
};

class Canvas {
 public:
  // Takes the camera and the clip from `pen`, which must be well formed.
  explicit Canvas(Framebuffer& pixels, const Pen& pen = {}, const Remap& remap = identity_remap);

  // Fills the clip.
  void clear(int32_t color);
  void pixel(Point at, int32_t color);
  // 0 off the screen. The clip does not apply.
  [[nodiscard]] int pixel_at(Point at) const;
  // Both ends are drawn, and swapping them changes nothing.
  void line(Point from, Point to, int32_t color);
  void rect(Point corner, int32_t width, int32_t height, int32_t color);
  void rect_outline(Point corner, int32_t width, int32_t height, int32_t color);
  // 2 * radius + 1 pixels across.
  void circle(Point center, int32_t radius, int32_t color);
  void circle_outline(Point center, int32_t radius, int32_t color);
  // Corners lie between pixels, as a rectangle's do, so triangles that share an edge leave no gap or overlap.
  void triangle(Point a, Point b, Point c, int32_t color);
  // Gives the x at which more text would follow.
  int32_t text(const Font& font, std::string_view message, Point corner, int32_t color);

 private:
  Framebuffer& pixels_;
};

// The width of the widest line, without the gap after its last glyph.
int32_t text_width(const Font& font, std::string_view message);

}  // namespace mote
