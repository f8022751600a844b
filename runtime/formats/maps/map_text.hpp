// Maps as text: a line for each row, and the legend's character for each cell.
#pragma once

#include <string>
#include <string_view>

#include "core/map.hpp"

namespace mote {

inline constexpr size_t max_map_text_size = 1U << 20;

std::string format_map_text(const Map& map, const Legend& legend);

// Blank lines around the map and blanks at the end of a line do not count. Throws a Refusal for the first mistake.
Map parse_map_text(const std::string& file, std::string_view text, const Legend& legend);

}  // namespace mote
