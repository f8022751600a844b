// The maps that come with the console, as assets/maps/maps.toml lists them.
#pragma once

#include <string>
#include <vector>

namespace mote {

struct BundledMap {
  std::string name;
  std::string description;
};

std::vector<BundledMap> bundled_maps();

}  // namespace mote
