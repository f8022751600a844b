// Draws small worlds at random, with every kind of obstacle. About half can be won.
#pragma once

#include <cstdint>

#include "worlds/drawing.hpp"

namespace mote {

// The same on every platform.
Drawing random_world(uint32_t seed);

}  // namespace mote
