// PNG files to pixels and back.
#include <random>

#include "core/scanout.hpp"
#include "formats/compression.hpp"
#include "formats/pictures/png_chunks.hpp"
#include "formats/pictures/png_reader.hpp"
#include "formats/pictures/png_writer.hpp"
#include "formats/png_maker.hpp"
#include "formats/refused.hpp"
#include "platform/files.hpp"

namespace mote {
namespace {

Image noise_image(ImageSize size) {
  std::mt19937 random(1);
  Image image = filled_image(size, {});
  for (Pixel& pixel : image.pixels) {
    pixel = {static_cast<Rgb>(random() >> 8), static_cast<uint8_t>(random())};
  }
  return image;
}

TEST_CASE("the same pixels come from 8 bits, 16 bits, an interlaced file and our own writer") {
  const Image image = noise_image({13, 11});
  RawPng interlaced = raw_rgba(image, 16);
  interlaced.interlaced = true;
  for (const Bytes& png : {raw_rgba(image).file(), raw_rgba(image, 16).file(), interlaced.file(), encode_png(image)}) {
    CHECK(decode_png("a.png", png) == image);
  }
}

TEST_CASE("transparency comes from a palette's alphas, or from a colour that is keyed out") {
  const RawPng indexed{
      {3, 1}, RawPng::indexed, 2, {2, 1, 0}, {{"PLTE", {1, 2, 3, 4, 5, 6, 7, 8, 9}}, {"tRNS", {0, 99}}}};
  CHECK(decode_png("a.png", indexed.file()).pixels == std::vector<Pixel>{{0x070809}, {0x040506, 99}, {0x010203, 0}});
  const RawPng keyed{{2, 1}, RawPng::grey, 4, {3, 15}, {{"tRNS", {0, 3}}}};
  CHECK(decode_png("a.png", keyed.file()).pixels == std::vector<Pixel>{{0x333333, 0}, {0xFFFFFF}});
  const RawPng stray_key{{1, 1}, RawPng::rgba, 8, {1, 2, 3, 4}, {{"tRNS", {0, 1, 0, 2, 0, 3}}}};
  CHECK(decode_png("a.png", stray_key.file()).pixels == std::vector<Pixel>{{0x010203, 4}});
}

TEST_CASE("a PNG is refused with any one bit flipped, and cut off at any length") {
  const Bytes png = encode_png(noise_image({5, 4}));
  for (size_t bit = 0; bit < png.size() * 8; ++bit) {
    Bytes changed = png;
    changed[bit / 8] ^= 1 << bit % 8;
    CHECK_THROWS_AS(decode_png("a.png", changed), Refusal);
  }
  for (size_t size = png_signature.size(); size < png.size(); ++size) {
    check_refused([&] { decode_png("a.png", ByteView(png).first(size)); }, {"a.png: error", "cut off"});
  }
}

TEST_CASE("a PNG whose checksums hold is still refused when its contents are wrong") {
  const auto refused = [](const RawPng& png, const std::string& cause) {
    check_refused([&] { decode_png("a.png", png.file()); }, {"damaged", cause});
  };
  refused({{2, 1}, RawPng::indexed, 8, {0, 1}, {{"PLTE", {1, 2, 3}}}}, "colour 1, past the end of its palette");
  refused({{1, 1}, RawPng::indexed, 8, {0}}, "past the end of its palette");
  refused({{1, 1}, RawPng::grey, 3, {0}}, "do not fit its header");
  refused({{1, 1}, RawPng::grey, 8, {0}, {{"ABCD", {}}}}, "does not belong");
  refused({{0, 1}}, "size is impossible");
  refused({{1, 1}}, "cannot be unpacked");
  refused({.size{4, 4}, .chunks{{"IDAT", compress_bytes(Bytes(67))}}}, "do not fit its header");
  refused({.size{4, 4}, .chunks{{"IDAT", compress_bytes(Bytes(1 << 20))}}}, "cannot be unpacked");
}

TEST_CASE("another kind of file is refused as what it is") {
  check_refused([] { decode_png("a.png", as_bytes("\xFF\xD8\xFF\xE0 and so on")); }, {"a JPEG"});
  check_refused([] { decode_png("a.png", as_bytes("GIF89a")); }, {"not a PNG"});
  check_refused([] { decode_png("a.png", {}); }, {"empty"});
}

TEST_CASE("a picture past the limit is refused for its size, before its pixels are looked at") {
  check_refused([] { decode_png("a.png", RawPng{{4000, 2001}}.file()); }, {"too large", "4000x2001"});
  check_refused([] { decode_png("a.png", RawPng{{INT32_MAX, INT32_MAX}}.file()); }, {"too large"});
}

TEST_CASE("only a usable profile or an unusual gamma gives a conversion") {
  const auto converts = [](const std::string& chunk, const Bytes& contents) {
    return decode_png_to_srgb("a.png", RawPng{{1, 1}, RawPng::rgb, 8, {1, 2, 3}, {{chunk, contents}}}.file())
        .has_value();
  };
  CHECK(converts("iCCP", display_p3_profile().second));
  CHECK(converts("gAMA", {0, 1, 0x86, 0xA0}));   // 1.0
  CHECK(!converts("gAMA", {0, 0, 0xB1, 0x8F}));  // 1 / 2.2
  CHECK(!converts("iCCP", {'p', 0, 0, 1, 2, 3}));
  CHECK(!converts("iCCP", {'p'}));
}

TEST_CASE("decompression stops at its limit") {
  const Bytes compressed = compress_bytes(Bytes(100'000, 5));
  CHECK(decompress_bytes(compressed, 100'000) == Bytes(100'000, 5));
  CHECK(!decompress_bytes(compressed, 99'999));
  CHECK(!decompress_bytes(ByteView(compressed).first(compressed.size() - 1), 100'000));
}

TEST_CASE("a screenshot is indexed, with the banks that it shows") {
  Picture picture;
  picture.colors[0] = 0x102030;
  picture.colors[17] = 0xABCDEF;
  CHECK(split_png("a.png", encode_png(picture)).palette.size() == 16 * 3);
  picture.pixels[2 * screen_size + 5] = 17;
  const Bytes png = encode_png(picture);
  CHECK(split_png("a.png", png).palette.size() == 32 * 3);
  Image expected = filled_image({128, 128}, {0x102030});
  expected.at(5, 2) = {0xABCDEF};
  CHECK(decode_png("a.png", png) == expected);
}

}  // namespace
}  // namespace mote
