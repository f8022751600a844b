// A whole map as the game draws it, at 8 pixels a cell.
#pragma once

#include "formats/pictures/image.hpp"
#include "tools/loading/loaded_cart.hpp"

namespace mote {

// Goes by the cart's `draw_map_screen`, or else by the legend's tiles. Throws a Refusal if the cart faults or quits.
Image draw_world(const LoadedCart& loaded);

}  // namespace mote
