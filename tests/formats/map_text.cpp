// Maps as text, and the legend's other forms.
#include "formats/maps/map_text.hpp"

#include "formats/carts/cart_assets.hpp"
#include "formats/maps/legend_forms.hpp"
#include "formats/refused.hpp"

namespace mote {
namespace {

Legend lettered_legend() {
  return {{.name = "empty", .character = '.'},
          {.name = "wall", .character = '#', .colors{0xF8FCFF, 0x808080}, .help = "Rock"},
          {.name = "gem", .character = 'g', .colors{0x400C68}}};
}

// A gem in the last cell of the first row.
std::string sixteen_rows(const std::string& line_end, int rows = 16) {
  std::string text = "#..............g" + line_end;
  for (int row = 1; row < rows; ++row) {
    text += "#..............." + line_end;
  }
  return text;
}

Map parsed(const std::string& text) { return parse_map_text("my.txt", text, lettered_legend()); }

TEST_CASE("a map's text has a character for each cell, and comes back the same") {
  const Map map = parsed(sixteen_rows("\n", 32));
  CHECK(map.width == 16);
  CHECK(map.height == 32);
  CHECK(Bytes(map.cells.begin() + 14, map.cells.begin() + 17) == Bytes{0, 2, 1});
  CHECK(format_map_text(map, lettered_legend()) == sixteen_rows("\n", 32));
}

TEST_CASE("line ends, a byte-order mark and blanks around the rows do not change a map") {
  const std::string clean = sixteen_rows("\n");
  for (const std::string& text : {sixteen_rows("\r\n"), sixteen_rows("\r"), sixteen_rows(" \t\n"),
                                  "\xEF\xBB\xBF" + clean, "\n" + clean + " \n\n", clean.substr(0, clean.size() - 1)}) {
    CHECK(parsed(text) == parsed(clean));
  }
}

TEST_CASE("a mistake in a map's text is named with its line and column") {
  const auto with_third_row = [](const std::string& row) { return sixteen_rows("\r\n").replace(36, 16, row); };
  check_refused([&] { parsed(with_third_row("#..z............")); }, {"my.txt:3:4:", "not in the legend"});
  check_refused([&] { parsed(with_third_row("#.. ............")); }, {"my.txt:3:4:", "an empty cell is `.`"});
  check_refused([&] { parsed(with_third_row("#...")); }, {"my.txt:3:5:", "has 4 cells, and the first has 16"});
  check_refused([&] { parsed(with_third_row("#................")); }, {"my.txt:3:17:", "has 17 cells"});
  check_refused([&] { parsed(with_third_row("")); }, {"my.txt:3:1:", "has 0 cells"});
  check_refused([] { parsed("###\n"); }, {"my.txt:1:4:", "multiples of 16"});
  check_refused([] { parsed(sixteen_rows("\n", 17)); }, {"my.txt:17:1:", "17 rows"});
  check_refused([] { parsed(sixteen_rows("\n", 272)); }, {"my.txt:257:1:", "up to 256"});
  check_refused([] { parsed(" \n"); }, {"no map"});
  check_refused([] { parsed(std::string("\x89PNG\r\n\x1A\n\0\0", 10)); }, {"it is a PNG"});
}

TEST_CASE("the legend's table has every meaning, and its palette those that have a colour") {
  CHECK(format_legend_table(lettered_legend()) ==
        ".  (clear)  empty\n"
        "#  #f8fcff  wall   Rock. Also #808080\n"
        "g  #400c68  gem\n");
  CHECK(format_legend_palette(lettered_legend(), "Caves") ==
        "GIMP Palette\nName: Caves map\nColumns: 12\n#\n248 252 255\twall\n 64  12 104\tgem\n");
}

TEST_CASE("the legend's picture has a swatch of each exact colour") {
  const Image image = draw_legend(lettered_legend(), default_assets().cart.font);
  for (const Rgb color : {0xF8FCFFU, 0x400C68U}) {
    CHECK(std::count(image.pixels.begin(), image.pixels.end(), Pixel{color}) > 400);
  }
}

}  // namespace
}  // namespace mote
