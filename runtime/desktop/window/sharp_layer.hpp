// What is drawn over the console's screen at the window's own resolution. Places are in the display's pixels.
#pragma once

#include <vector>

#include "core/canvas.hpp"
#include "formats/pictures/image.hpp"

namespace mote {

struct SharpLayer {
  struct Mark {
    Region area;
    Rgb color = 0;
  };

  // The image is stretched over the area, and smoothed unless that is a whole multiple of its size.
  struct Inset {
    Region area;
    Image image;
  };

  std::vector<Mark> marks;
  std::vector<Inset> insets;  // above the marks
};

}  // namespace mote
