// A map as editors save it: read the same, or refused with the cause.
#include "formats/maps/map_png.hpp"

#include <random>

#include "formats/pictures/png_chunks.hpp"
#include "formats/pictures/png_writer.hpp"
#include "formats/png_maker.hpp"
#include "formats/refused.hpp"

namespace mote {
namespace {

Legend small_legend() {
  return {{.name = "empty", .colors{0x000000, 0x002040}},
          {.name = "wall", .colors{0xF8FCFF}},
          {.name = "lava", .colors{0xE02010}},
          {.name = "moss", .colors{0x10D070}},
          {.name = "pool", .colors{0x007898}},
          {.name = "gem", .colors{0x400C68}}};
}

Map small_map() {
  std::mt19937 random(2);
  Map map{32, 16, Bytes(512)};
  std::generate(map.cells.begin(), map.cells.end(), [&] { return random() % 6; });
  return map;
}

Image painted_map(Pixel background = {0x123456, 0}) {
  const Legend legend = small_legend();
  Image image{{32, 16}};
  for (const uint8_t cell : small_map().cells) {
    image.pixels.push_back(cell == 0 ? background : Pixel{legend[cell].colors[0]});
  }
  return image;
}

Map read_map(const RawPng& png) { return decode_map("world.png", png.file(), small_legend()); }

RawPng with_chunk(RawPng png, std::pair<std::string, Bytes> chunk) {
  png.chunks.push_back(std::move(chunk));
  return png;
}

TEST_CASE("a map is written with its whole legend as the palette, and read back") {
  const Bytes png = encode_map(Map{16, 16, Bytes(256, 1)}, small_legend());
  const ByteView palette = split_png("world.png", png).palette;
  CHECK(Bytes(palette.begin(), palette.end()) == Bytes{0,    0, 0,    0xF8, 0xFC, 0xFF, 0xE0, 0x20, 0x10, 0x10, 0xD0,
                                                       0x70, 0, 0x78, 0x98, 0x40, 0x0C, 0x68, 0,    0x20, 0x40});
  CHECK(decode_map("world.png", encode_map(small_map(), small_legend()), small_legend()) == small_map());
}

TEST_CASE("where `empty` has no colour it is written as transparent") {
  Legend legend = small_legend();
  legend[0].colors.clear();
  CHECK(decode_map("world.png", encode_map(small_map(), legend), legend) == small_map());
}

TEST_CASE("empty cells may be transparent over any colour, or any colour of `empty`") {
  for (const Pixel background : {Pixel{0xE02010, 0}, Pixel{0x000000}, Pixel{0x002040}}) {
    CHECK(read_map(raw_rgba(painted_map(background))) == small_map());
  }
}

TEST_CASE("a reordered palette of four bits reads the same") {
  RawPng png{.size{32, 16}, .type = RawPng::indexed, .depth = 4, .interlaced = true};
  for (const uint8_t cell : small_map().cells) {
    png.samples.push_back(5 - cell);
  }
  png.chunks = {
      {"PLTE", {0x40, 0x0C, 0x68, 0, 0x78, 0x98, 0x10, 0xD0, 0x70, 0xE0, 0x20, 0x10, 0xF8, 0xFC, 0xFF, 0, 0, 0}}};
  CHECK(read_map(png) == small_map());
}

TEST_CASE("a map that was converted to another colour space reads the same through its profile") {
  CHECK(read_map(with_chunk(raw_rgba(painted_map(), 8, to_display_p3), display_p3_profile())) == small_map());
  const RawPng linear = raw_rgba(painted_map(), 16, to_linear_light);
  CHECK(read_map(with_chunk(linear, linear_light_profile())) == small_map());
  CHECK(read_map(with_chunk(linear, {"gAMA", {0, 1, 0x86, 0xA0}})) == small_map());
}

TEST_CASE("a profile that was only attached is ignored") {
  CHECK(read_map(with_chunk(raw_rgba(painted_map()), linear_light_profile())) == small_map());
}

TEST_CASE("a colour may be 8 off in each channel, and 9 off is an error that says where") {
  Image image = painted_map();
  image.at(20, 3) = {0xE81818};
  CHECK(read_map(raw_rgba(image)).cells[3 * 32 + 20] == 2);
  image.at(20, 3) = {0xE91818};
  check_refused([&] { read_map(raw_rgba(image)); },
                {"world.png: error", "20,3", "#e91818", "`lava` (#e02010)", "repaint"});
}

TEST_CASE("one wrong pixel in a converted map is reported, not the converted colours") {
  Image image = painted_map();
  image.at(31, 15) = {0xFFFF00};
  check_refused([&] { read_map(with_chunk(raw_rgba(image, 16, to_linear_light), linear_light_profile())); },
                {"31,15 is #ffff00", "repaint"});
}

TEST_CASE("a spoiled map is refused with its likely cause") {
  Image image = painted_map({0x002040});
  const auto refused = [](const RawPng& png, const std::string& cause) {
    check_refused([&] { read_map(png); }, {"the pixel at", cause});
  };
  SUBCASE("a soft brush on a transparent layer") {
    image.at(4, 5) = {0xE02010, 254};
    refused(raw_rgba(image), "soft brush");
  }
  SUBCASE("a soft brush on paint") {
    for (int x = 1; x < 7; ++x) {
      image.at(x, 5) = {0x200402U * static_cast<Rgb>(x)};
    }
    refused(raw_rgba(image), "soft brush");
  }
  SUBCASE("the noise of a JPEG") {
    std::mt19937 random(3);
    for (Pixel& pixel : image.pixels) {
      pixel.color ^= random() & 0x0F0F0F;
    }
    refused(raw_rgba(image), "JPEG");
  }
  SUBCASE("greyscale") {
    refused(raw_rgba(image, 8, [](Channels color) { return Channels{color[1], color[1], color[1]}; }), "greyscale");
  }
  SUBCASE("a dropped profile") { refused(raw_rgba(image, 8, to_display_p3), "colour profile"); }
  SUBCASE("a white background") { refused(raw_rgba(painted_map({0xFFFFFF})), "flattened onto white"); }
}

TEST_CASE("white is still a wall in a map that has empty cells") {
  Image image = painted_map();
  image.at(0, 0) = {0xFFFFFF};
  CHECK(read_map(raw_rgba(image)).cells[0] == 1);
}

TEST_CASE("a map's sides are multiples of 16 up to 256, which is checked before its pixels") {
  CHECK(read_map(raw_rgba(filled_image({256, 16}, {0}))).width == 256);
  check_refused([] { read_map({{512, 512}}); }, {"512x512", "enlarged"});
  check_refused([] { read_map({{16, 272}}); }, {"16x272", "up to 256"});
  check_refused([] { read_map({{16, 17}}); }, {"16x17", "multiples of 16"});
}

TEST_CASE("a cart without a legend takes no map") {
  check_refused([] { decode_map("world.png", encode_png(painted_map()), {{.name = "empty"}}); }, {"no legend"});
}

}  // namespace
}  // namespace mote
