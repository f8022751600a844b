// A cart folder with a legend, and maps for it.
#pragma once

#include <string>

#include "formats/pictures/png_writer.hpp"
#include "platform/files.hpp"
#include "support/temporary_folder.hpp"

namespace mote {

// A map of one room, whose top row starts with `row`: `#` for a wall, `o` for a coin and `.` for nothing.
inline std::string map_with_row(std::string_view row) {
  IndexedImage image{16, 16, {0x000000, 0xFFFFFF, 0xFFC000}, Bytes(16 * size_t{16}), true};
  for (size_t x = 0; x < row.size(); ++x) {
    image.pixels[x] = std::string_view(".#o").find(row[x]);
  }
  return std::string(as_text(encode_png(image)));
}

inline constexpr std::string_view wall_meaning = "[wall]\ncharacter = \"#\"\ncolors = [\"#ffffff\"]\n";
inline constexpr std::string_view coin_meaning = "[coin]\ncharacter = \"o\"\ncolors = [\"#ffc000\"]\n";
inline constexpr std::string_view map_manifest = "id = \"maze\"\nmap = \"world.png\"\nlegend = \"legend.toml\"\n";

// All but the code of the cart `game`.
inline void write_map_cart(TemporaryFolder& folder, std::string_view row) {
  folder.write("game/cart.toml", map_manifest);
  folder.write("game/legend.toml", std::string(wall_meaning).append(coin_meaning));
  folder.write("game/world.png", map_with_row(row));
}

}  // namespace mote
