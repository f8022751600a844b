// The system menu's shelf: the bundled carts in a row, each a small cartridge with its label.
#pragma once

#include <string>
#include <vector>

#include "formats/pictures/image.hpp"
#include "player/screen/ink_painter.hpp"

namespace mote {

struct ShelvedCart {
  std::string title;
  Image label;  // at half size
};

using Shelf = std::vector<ShelvedCart>;

// `label` is at its full size.
ShelvedCart shelve_cart(std::string title, const Image& label);

// Puts the cart `choice` in the middle. Labels have more colours than the inks, so it leaves windows for them.
void draw_shelf(InkPainter& painter, const Shelf& shelf, int choice, bool selected);
// Fills what is left of those windows in `inks`.
void paint_shelf_labels(ScreenColors& screen, const Framebuffer& inks, const Shelf& shelf, int choice);

}  // namespace mote
