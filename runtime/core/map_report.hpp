// What a cart's `check_map` has to say about its map.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace mote {

struct MapFinding {
  bool is_error = false;
  std::string message;
  int32_t x = -1;  // a place outside the map means the map as a whole
  int32_t y = -1;
};

struct MapReport {
  static constexpr int32_t unreached = -1;

  std::vector<MapFinding> findings;
  std::vector<std::string> stages;   // what opens each further part of the world, in order
  std::vector<int32_t> cell_stages;  // row by row, each an index into `stages`, or `unreached`
};

}  // namespace mote
