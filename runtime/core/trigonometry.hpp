// Angles and roots in 16.16 fixed point, from integers alone. An angle is in turns: 0 points right, 0.25 down.
#pragma once

#include <cstdint>

namespace mote {

int32_t fix_sin(int32_t turns);
int32_t fix_cos(int32_t turns);
// The angle of the vector (x, y), from 0 up to but not including 1. It is 0 for (0, 0).
int32_t fix_angle(int32_t x, int32_t y);
// Rounded down.
uint32_t square_root(uint64_t value);

}  // namespace mote
