// Reads the TOML file that says what the colours of a cart's maps mean.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "core/cart.hpp"

namespace mote {

inline constexpr int min_meaning_distance = 32;  // between colours of different meanings, in some channel
inline constexpr size_t max_meaning_colors = 8;

// The legend of a cart that gives none: `empty` alone, with no colour.
Legend default_legend();

// `tile_count` is that of all the sheets together. Throws a Refusal for the first mistake.
Legend parse_legend(const std::string& file, std::string_view text, std::span<const AssetNames::SheetStart> sheets,
                    int32_t tile_count);

}  // namespace mote
