// Numbers as a cart's strings show them.
#pragma once

#include <cstdint>
#include <string>

namespace mote {

// With leading zeros up to `digits`.
std::string int_text(int32_t value, int32_t digits);

// With `decimals` below 0, the fewest that tell the value from its neighbours.
std::string fix_text(int32_t value, int32_t decimals = -1);

}  // namespace mote
