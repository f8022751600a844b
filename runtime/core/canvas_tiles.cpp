// The canvas's sprites, tile maps and text. All are made of 8x8 stamps, drawn a row of eight pixels at a time.
#include <algorithm>
#include <array>
#include <bit>

#include "core/arithmetic.hpp"
#include "core/canvas.hpp"
#include "core/pixel_word.hpp"

namespace mote {
namespace {

constexpr int empty_tile_cycles = 2;
constexpr int plain_tile_cycles = 10;
constexpr int changed_tile_cycles = 24;  // remapped or on its side
constexpr int glyph_cycles = 12;

struct StampRow {
  PixelWord pixels;
  PixelWord mask;
};

using TileRows = std::array<PixelWord, tile_size>;

// An orientation as steps on the source: mirror it, then swap its axes.
struct Mirrors {
  bool x;
  bool y;
  bool transposed;

  explicit Mirrors(Orientation orientation)
      : x(orientation.flip_x != ((orientation.turns & 2) != 0)),
        y(orientation.flip_y != ((orientation.turns & 3) == 1 || (orientation.turns & 3) == 2)),
        transposed(orientation.sideways()) {}
};

// Swaps the blocks on either side of the diagonal: first those of four pixels, then of two, then of one.
void transpose(TileRows& rows) {
  const auto swap_blocks = [&](int size, PixelWord low_blocks) {
#pragma GCC unroll 8
    for (int row = 0; row < tile_size; ++row) {
      if ((row & size) == 0) {
        const PixelWord difference = (rows[row] >> 8 * size ^ rows[row + size]) & low_blocks;
        rows[row] ^= difference << 8 * size;
        rows[row + size] ^= difference;
      }
    }
  };
  swap_blocks(4, 0x00000000FFFFFFFF);
  swap_blocks(2, 0x0000FFFF0000FFFF);
  swap_blocks(1, 0x00FF00FF00FF00FF);
}

PixelWord remapped(PixelWord pixels, const Remap& remap) {
  PixelWord result = 0;
#pragma GCC unroll 8
  for (int shift = 0; shift < 64; shift += 8) {
    result |= PixelWord{remap[pixels >> shift & 0xFF]} << shift;
  }
  return nibbles(result);
}

// For each row that a glyph can have, the mask of its ink.
constexpr auto glyph_masks = [] {
  std::array<PixelWord, 256> masks{};
  for (size_t bits = 1; bits < masks.size(); ++bits) {
    masks[bits] = masks[bits / 2] << 8 | (bits & 1) * 0xFF;
  }
  return masks;
}();

// Calls visit(glyph, x, y) for each character, and gives the x that follows the last.
int64_t lay_out(const Font& font, std::string_view message, auto visit) {
  int64_t x = 0;
  int64_t y = 0;
  for (const char character : message) {
    const auto byte = static_cast<uint8_t>(character);
    const bool continues_utf8 = (byte & 0xC0) == 0x80;
    if (byte == '\n') {
      x = 0;
      y += font.line_height;
    } else if (!continues_utf8) {
      const Glyph& glyph = font.glyphs[std::min<size_t>(byte - Font::first_character, font.glyphs.size() - 1)];
      visit(glyph, x, y);
      x += glyph.advance;
    }
  }
  return x;
}

bool is_identity(const Remap& remap) {
  return peek<std::array<PixelWord, 2>>(remap.data()) == std::bit_cast<std::array<PixelWord, 2>>(identity_remap);
}

// The common case: a whole tile in its own colours, perhaps flipped.
[[gnu::always_inline]] inline void lay_tile(uint8_t* target, const uint8_t* tile, bool flip_x, bool flip_y) {
  const uint8_t* source = flip_y ? tile + (tile_size - 1) * Sheet::width : tile;
  const int stride = flip_y ? -Sheet::width : Sheet::width;
  const auto lay = [&](auto arrange) {
#pragma GCC unroll 4
    for (int row = 0; row < tile_size; row += 2) {
      lay_rows(target + row * screen_size, target + (row + 1) * screen_size,
               WordPair{arrange(peek<PixelWord>(source + row * stride)),
                        arrange(peek<PixelWord>(source + (row + 1) * stride))});
    }
  };
  flip_x ? lay([](PixelWord pixels) { return __builtin_bswap64(pixels); })
         : lay([](PixelWord pixels) { return pixels; });
}

}  // namespace

bool Canvas::holds_tile(int64_t x, int64_t y) const {
  return x >= clip_.left && y >= clip_.top && x + tile_size <= clip_.right && y + tile_size <= clip_.bottom;
}

// Draws the eight rows that `row_at` gives at x, y on the screen, where they must touch the clip.
template <class RowSource>
void Canvas::stamp(int x, int y, RowSource row_at) {
  const Box box{std::max(x, clip_.left), std::max(y, clip_.top), std::min(x + tile_size, clip_.right),
                std::min(y + tile_size, clip_.bottom)};
  if (box.width() == tile_size && box.height() == tile_size) {
    uint8_t* target = address(x, y);
#pragma GCC unroll 8
    for (int row = 0; row < tile_size; ++row) {
      const StampRow source = row_at(row);
      blend(target + row * screen_size, source.pixels, source.mask);
    }
    return;
  }
  // The word that is written stays on the screen, and each row is rotated to line up with it.
  const int word_x = std::clamp(x, 0, screen_size - tile_size);
  const int rotation = 8 * (x - word_x) & 63;
  const PixelWord visible = ~PixelWord{0} >> 8 * (tile_size - box.width()) << 8 * (box.left - word_x);
  uint8_t* column = address(word_x, 0);
  for (int row = box.top; row < box.bottom; ++row) {
    const StampRow source = row_at(row - y);
    blend(column + row * screen_size, std::rotl(source.pixels, rotation), std::rotl(source.mask, rotation) & visible);
  }
}

// Draws the part of a grid that is inside the clip. tile_at(column, row) gives a tile's pixels, or null.
template <class TileSource>
void Canvas::grid(Point corner, int64_t columns, int64_t rows, Orientation orientation, TileSource tile_at) {
  const Place place = on_screen(corner);
  const Box box = clip_.part(place.x, place.y, columns * tile_size, rows * tile_size);
  if (box.empty()) {
    return;
  }
  const Mirrors mirrors(orientation);
  const bool plain = !mirrors.transposed && is_identity(remap_);
  const auto draw = [&](const uint8_t* tile, int x, int y) {
    const uint8_t* first_row = mirrors.y ? tile + (tile_size - 1) * Sheet::width : tile;
    const int stride = mirrors.y ? -Sheet::width : Sheet::width;
    const auto source_row = [first_row, stride, mirrored = mirrors.x](int row) {
      const auto pixels = peek<PixelWord>(first_row + row * stride);
      return mirrored ? __builtin_bswap64(pixels) : pixels;
    };
    if (plain && holds_tile(x, y)) {
      lay_tile(address(x, y), tile, mirrors.x, mirrors.y);
      return plain_tile_cycles;
    }
    if (plain) {
      stamp(x, y, [source_row](int row) {
        const PixelWord pixels = source_row(row);
        return StampRow{pixels, opaque_mask(pixels)};
      });
      return plain_tile_cycles;
    }
    TileRows source;
#pragma GCC unroll 8
    for (int row = 0; row < tile_size; ++row) {
      source[row] = source_row(row);
    }
    if (mirrors.transposed) {
      transpose(source);
    }
    stamp(x, y, [&](int row) { return StampRow{remapped(source[row], remap_), opaque_mask(source[row])}; });
    return changed_tile_cycles;
  };

  const int64_t first_column = (box.left - place.x) / tile_size;
  int cycles = 0;
  for (int64_t row = (box.top - place.y) / tile_size; place.y + row * tile_size < box.bottom; ++row) {
    const auto y = static_cast<int>(place.y + row * tile_size);
    for (int64_t column = first_column; place.x + column * tile_size < box.right; ++column) {
      const uint8_t* tile = tile_at(column, row);
      cycles += tile != nullptr ? draw(tile, static_cast<int>(place.x + column * tile_size), y) : empty_tile_cycles;
    }
  }
  cycles_ += cycles;
}

void Canvas::sprite(const Sheet& sheet, const Region& block, const Point& corner, const Orientation& orientation) {
  // Most sprites are one plain tile on the screen, which needs none of the grid's set-up.
  const Place place = on_screen(corner);
  const uint8_t* tile = sheet.find(block.x, block.y);
  if (block.width == tile_size && block.height == tile_size && orientation.turns == 0 && tile != nullptr &&
      holds_tile(place.x, place.y) && is_identity(remap_)) {
    lay_tile(address(place.x, place.y), tile, orientation.flip_x, orientation.flip_y);
    cycles_ += plain_tile_cycles;
  } else {
    sprite_block(sheet, block, corner, orientation);
  }
}

[[gnu::noinline]] void Canvas::sprite_block(const Sheet& sheet, const Region& block, const Point& corner,
                                            const Orientation& orientation) {
  const Mirrors mirrors(orientation);
  const int columns = block.width / tile_size;
  const int rows = block.height / tile_size;
  const auto tile_at = [&](int64_t column, int64_t row) {
    if (mirrors.transposed) {
      std::swap(column, row);
    }
    return sheet.find(block.x + (mirrors.x ? columns - 1 - column : column) * tile_size,
                      block.y + (mirrors.y ? rows - 1 - row : row) * tile_size);
  };
  grid(corner, mirrors.transposed ? rows : columns, mirrors.transposed ? columns : rows, orientation, tile_at);
}

void Canvas::map(const Sheet& sheet, const Map& map, const Legend& legend, Region cells, Point corner) {
  grid(corner, cells.width, cells.height, {}, [&](int64_t column, int64_t row) {
    return sheet.tile(tile_of_cell(map, legend, cells.x + column, cells.y + row));
  });
}

void Canvas::tiles(const Sheet& sheet, ByteView numbers, int32_t columns, Point corner) {
  if (columns <= 0) {
    return;
  }
  const auto count = static_cast<int64_t>(numbers.size() / sizeof(int16_t));
  grid(corner, columns, (count + columns - 1) / columns, {}, [&](int64_t column, int64_t row) {
    const int64_t index = row * columns + column;
    const int32_t tile = index < count ? peek<int16_t>(&numbers[index * sizeof(int16_t)]) : 0;
    return tile > 0 ? sheet.tile(tile) : nullptr;
  });
}

int32_t Canvas::text(const Font& font, std::string_view message, Point corner, int32_t color) {
  const Place place = on_screen(corner);
  const PixelWord pixels = repeated(ink(color));
  const int64_t end = lay_out(font, message, [&](const Glyph& glyph, int64_t x, int64_t y) {
    if (!clip_.part(place.x + x, place.y + y, tile_size, tile_size).empty()) {
      stamp(static_cast<int>(place.x + x), static_cast<int>(place.y + y), [pixels, rows = glyph.rows](int row) {
        return StampRow{pixels, glyph_masks[rows[row]]};
      });
      cycles_ += glyph_cycles;
    }
  });
  return arithmetic::wrap(corner.x + end);
}

int32_t text_width(const Font& font, std::string_view message) {
  int64_t width = 0;
  lay_out(font, message,
          [&](const Glyph& glyph, int64_t x, int64_t /*y*/) { width = std::max(width, x + glyph.advance - 1); });
  return arithmetic::wrap(width);
}

}  // namespace mote
