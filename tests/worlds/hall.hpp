// A plain world for tests to change: rooms in a row, joined along row 8.
#pragma once

#include "worlds/drawing.hpp"

namespace mote {

// The start is at 3,8, and the reactor in the last room. Between two rooms the passage is one cell high and runs
// from x = 12 to x = 19, and so on every 16 cells; a door there needs weapon 1 at x = 16.
inline Drawing hall(int rooms = 3) {
  Drawing world(rooms, 1);
  for (int room = 0; room < rooms; ++room) {
    const int left = room * Drawing::room_side;
    const int first = room == 0 ? 1 : 4;
    const int end = room == rooms - 1 ? 15 : 12;
    world.fill({left + first, 1}, end - first, 14, '.');
  }
  return world.fill({1, 8}, world.width() - 2, 1, '.').put({3, 8}, '@').fill({world.width() - 7, 7}, 2, 2, 'R');
}

}  // namespace mote
