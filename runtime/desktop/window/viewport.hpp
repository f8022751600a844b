// Where the console's screen lies in a window: centred, at a whole number of the display's own pixels to each of its.
#pragma once

#include <algorithm>
#include <cmath>

#include "core/canvas.hpp"

namespace mote {

struct Extent {
  int width = 0;
  int height = 0;
};

class Viewport {
 public:
  // On a scaled desktop the drawable has more pixels than the window has units.
  Viewport(Extent window, Extent drawable) : window_(window), drawable_(drawable) {}

  [[nodiscard]] int scale() const { return std::max(std::min(drawable_.width, drawable_.height) / screen_size, 1); }
  [[nodiscard]] int side() const { return scale() * screen_size; }
  [[nodiscard]] Point corner() const { return {(drawable_.width - side()) / 2, (drawable_.height - side()) / 2}; }
  [[nodiscard]] Extent drawable() const { return drawable_; }
  // A part of the screen, in the display's pixels.
  [[nodiscard]] Region on_display(const Box& box) const {
    return {corner().x + box.left * scale(), corner().y + box.top * scale(), box.width() * scale(),
            box.height() * scale()};
  }

  // The screen pixel under a place in the window. It may lie off the screen.
  [[nodiscard]] Point screen_pixel(Point place) const {
    return {along(place.x, window_.width, drawable_.width, corner().x),
            along(place.y, window_.height, drawable_.height, corner().y)};
  }

 private:
  [[nodiscard]] int along(int place, int units, int pixels, int start) const {
    const double pixel = static_cast<double>(place) * pixels / std::max(units, 1);
    return static_cast<int>(std::floor((pixel - start) / scale()));
  }

  Extent window_;
  Extent drawable_;
};

}  // namespace mote
