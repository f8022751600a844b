// Files that other programs wrote. They are read when MOTE_CORPUS names a folder with `pngsuite/` and `maps/`.
#include <png.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <map>

#include "formats/bundle.hpp"
#include "formats/maps/legend_text.hpp"
#include "formats/maps/map_png.hpp"
#include "formats/pictures/png_reader.hpp"
#include "formats/refused.hpp"
#include "platform/files.hpp"

namespace mote {
namespace {

const char* const corpus = std::getenv("MOTE_CORPUS");

// What libpng makes of the stored values.
std::vector<Pixel> pixels_from_libpng(const std::string& path) {
  const Stream file(std::fopen(path.c_str(), "rb"));
  png_structp reader = png_create_read_struct(PNG_LIBPNG_VER_STRING, nullptr, nullptr, nullptr);
  png_infop info = png_create_info_struct(reader);
  png_init_io(reader, file.get());
  png_read_png(reader, info, PNG_TRANSFORM_EXPAND | PNG_TRANSFORM_GRAY_TO_RGB | PNG_TRANSFORM_SCALE_16, nullptr);
  const size_t channels = png_get_channels(reader, info);
  std::vector<Pixel> pixels;
  for (const uint8_t* row : std::span(png_get_rows(reader, info), png_get_image_height(reader, info))) {
    for (size_t x = 0; x < png_get_image_width(reader, info); ++x, row += channels) {
      pixels.push_back({make_rgb(row[0], row[1], row[2]), channels == 4 ? row[3] : opaque});
    }
  }
  png_destroy_read_struct(&reader, &info, nullptr);
  return pixels;
}

TEST_CASE("every PngSuite image decodes to the pixels that libpng finds" * doctest::skip(corpus == nullptr)) {
  int count = 0;
  for (const auto& entry : std::filesystem::directory_iterator(std::string(corpus) + "/pngsuite")) {
    const std::string path = entry.path();
    if (path.ends_with(".png")) {
      INFO(path);
      const Bytes png = read_file(path, max_png_size);
      CHECK(decode_png(path, png).pixels == pixels_from_libpng(path));
      CHECK_NOTHROW(decode_png_to_srgb(path, png));
      ++count;
    }
  }
  CHECK(count >= 160);
}

TEST_CASE("as a map, a PngSuite image is refused only for its size or its colours" * doctest::skip(corpus == nullptr)) {
  const Legend legend{{.name = "empty", .colors{0x000000}}, {.name = "wall", .colors{0xFFFFFF}}};
  int read = 0;
  for (const auto& entry : std::filesystem::directory_iterator(std::string(corpus) + "/pngsuite")) {
    const std::string path = entry.path();
    try {
      read += static_cast<int>(path.ends_with(".png") &&
                               decode_map(path, read_file(path, max_png_size), legend).width == 32);
    } catch (const Refusal& refusal) {
      const std::string& message = refusal.diagnostics.at(0).message;
      CHECK_MESSAGE((message.starts_with("the picture is") || message.starts_with("the pixel at")), path);
    }
  }
  CHECK(read >= 2);  // the plain and the interlaced picture of one bit a pixel
}

TEST_CASE("a map that real tools saved again is the same, or refused with the cause" *
          doctest::skip(corpus == nullptr)) {
  const std::map<std::string, std::string> causes{
      {"flattened-white.png", "onto white"}, {"enlarged-4x.png", "was enlarged"}, {"soft-brush.png", "soft brush"},
      {"jpeg-renamed.png", "is a JPEG"},     {"through-jpeg.png", "as a JPEG"},   {"greyscale.png", "to greyscale"}};
  const std::string maps = std::string(corpus) + "/maps/";
  const Legend legend = parse_legend("legend.toml", as_text(find_bundled("cart/corefall/legend.toml").value()), {}, 0);
  const auto read = [&](const std::string& name) {
    return decode_map(name, read_file(maps + name, max_png_size), legend);
  };
  const Map original = read("xycore.png");
  std::ifstream table(maps + "resaved/expected.tsv");
  int count = 0;
  for (std::string name, outcome, rest; std::getline(table, rest) && table >> name >> outcome; ++count) {
    INFO(name);
    if (outcome == "same") {
      CHECK(read("resaved/" + name) == original);
    } else {
      check_refused([&] { read("resaved/" + name); }, {causes.at(name)});
    }
  }
  CHECK(count >= 19);
}

}  // namespace
}  // namespace mote
