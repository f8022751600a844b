// A map's check as a picture: each part of the world in the colour of the stage that opens it, and problems ringed.
#pragma once

#include "core/cart.hpp"
#include "core/map_report.hpp"
#include "formats/pictures/image.hpp"

namespace mote {

Image draw_check(const Cart& cart, const MapReport& report);

}  // namespace mote
