// Packed carts that `mote build` would never make.
#pragma once

#include <functional>

#include "cli/workplace.hpp"
#include "formats/carts/packed_cart.hpp"
#include "platform/files.hpp"

namespace mote {

// Packs the cart `game`, changes it, and packs it again as `forged.png`.
inline void forge_cart(Workplace& place, const std::function<void(Cart&)>& change) {
  if (!place.has("honest.png")) {
    place.output_of("build game -o honest.png");
  }
  Cart cart = unpack_cart("honest.png", as_bytes(place.read("honest.png"))).cart;
  change(cart);
  place.write("forged.png", as_text(pack_cart({cart}, {})));
}

}  // namespace mote
