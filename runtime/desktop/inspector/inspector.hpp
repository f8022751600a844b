// The overlay for authors: a panel at the window's right edge that shows the inside of the machine, a page at a time.
#pragma once

#include <optional>

#include "desktop/inspector/inspector_pages.hpp"
#include "desktop/window/sharp_layer.hpp"
#include "desktop/window/viewport.hpp"

namespace mote {

class Inspector {
 public:
  // After the last page it closes.
  void turn_page();
  // Downwards, in notches of a wheel.
  void scroll(int notches) { scroll_ += notches * 4 * InspectorPanel::line_height; }

  void draw(SharpLayer& layer, const Viewport& view, const Font& font, const Inspected& inspected);

 private:
  Image draw_panel(const Font& font, int height, const Inspected& inspected);

  std::optional<size_t> page_;
  int scroll_ = 0;  // in the panel's pixels
};

}  // namespace mote
