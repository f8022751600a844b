// The drawing of one upright tile. Most sprites are that, and it takes less time than a call, so it is inlined.
#pragma once

#include <bit>

#include "core/canvas.hpp"
#include "core/tile_blit.hpp"

namespace mote {

inline int tile_cycles(const Remap& remap, bool sideways) {
  constexpr int plain_cycles = 10;
  constexpr int changed_cycles = 24;
  const bool remapped = std::memcmp(remap.data(), identity_remap.data(), sizeof remap) != 0;
  return sideways || remapped ? changed_cycles : plain_cycles;
}

// Calls `draw` with a function that gives the rows of the tile, mirrored.
[[gnu::always_inline]] inline void with_rows(const uint8_t* tile, bool mirror_x, bool mirror_y, auto draw) {
  const uint8_t* first = mirror_y ? tile + (tile_size - 1) * Sheet::width : tile;
  const ptrdiff_t stride = mirror_y ? -Sheet::width : Sheet::width;
  if (mirror_x) {
    draw([=](int row) { return __builtin_bswap64(peek<PixelWord>(first + row * stride)); });
  } else if (mirror_y) {
    draw([=](int row) { return peek<PixelWord>(first - row * Sheet::width); });
  } else {
    draw([=](int row) { return peek<PixelWord>(first + row * Sheet::width); });
  }
}

inline bool Canvas::tile(const Sheet& sheet, int32_t number, Point corner, bool flip_x, bool flip_y) {
  const Place place = on_screen(corner);
  const uint8_t* source = sheet.tile(number);
  if (source == nullptr || !clip_.holds(place.x, place.y, tile_size, tile_size)) [[unlikely]] {
    return false;
  }
  cycles_ += tile_cycles(remap_, false);
  with_rows(source, flip_x, flip_y, [&](auto row_at) { blit_whole(address(place.x, place.y), Inks(remap_), row_at); });
  return true;
}

}  // namespace mote
