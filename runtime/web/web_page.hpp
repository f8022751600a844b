// A cart as one HTML file that holds the player too, and fetches nothing.
#pragma once

#include <string>

#include "tools/loading/loaded_cart.hpp"

namespace mote {

// Throws a Refusal if this program was built without the player.
std::string make_web_page(const LoadedCart& loaded);

}  // namespace mote
