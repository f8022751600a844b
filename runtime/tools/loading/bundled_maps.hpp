// The worlds in assets/maps/, which are inside the program and go by name.
#pragma once

#include <string>
#include <string_view>

#include "core/map.hpp"

namespace mote {

// Whether `name` stands for a bundled map. A file of that name comes first.
bool names_bundled_map(const std::string& name);

// Both throw a Refusal. The second reads a PNG file or a bundled map.
Map decode_bundled_map(const std::string& name, const Legend& legend);
Map load_map(const std::string& name, const Legend& legend);

}  // namespace mote
