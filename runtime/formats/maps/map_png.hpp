// Maps as PNG files, a pixel for each cell.
#pragma once

#include <string>

#include "core/archive.hpp"
#include "core/map.hpp"

namespace mote {

// Knows each cell by its colour. Refuses a wrong size or a colour outside the legend, with the likely cause.
Map decode_map(const std::string& file, ByteView png, const Legend& legend);

// An indexed PNG whose palette holds the first colour of every meaning, in the legend's order, and then the others.
Bytes encode_map(const Map& map, const Legend& legend);

}  // namespace mote
