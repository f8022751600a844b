// GIFs, as another decoder reads them.
#include <doctest/doctest.h>

#include <numeric>
#include <random>

#include "formats/pictures/gif_writer.hpp"
#include "formats/pictures/image.hpp"
#include "formats/refused.hpp"
#include "platform/files.hpp"
#include "support/process.hpp"

namespace mote {
namespace {

struct GifRig : TemporaryFolder {
  void make(const std::vector<Picture>& pictures, int scale = 1) {
    GifWriter gif(std::make_unique<OutputFile>(*this / "a.gif"), scale);
    for (const Picture& picture : pictures) {
      gif.write(picture);
    }
    gif.finish();
  }
  [[nodiscard]] std::string decoded() const {
    return run_process({{"convert", "a.gif", "-coalesce", "-depth", "8", "rgb:-"}, path()}).output;
  }
  [[nodiscard]] std::string describe(const std::string& format) const {
    return run_process({{"identify", "-format", format, "a.gif"}, path()}).output;
  }
};

Picture picture_of_every_color() {
  Picture picture;
  for (size_t index = 0; index < picture.pixels.size(); ++index) {
    picture.pixels[index] = static_cast<uint8_t>(index);
    picture.colors[index % 256] = index % 256 * 0x010203 & 0xFFFFFF;
  }
  return picture;
}

std::string as_rgb(const std::vector<Picture>& pictures, int scale) {
  std::string bytes;
  for (const Picture& picture : pictures) {
    for (int y = 0; y < screen_size * scale; ++y) {
      for (int x = 0; x < screen_size * scale; ++x) {
        const Rgb color = picture.colors[picture.pixels[y / scale * screen_size + x / scale]];
        bytes += as_text(std::array{red_of(color), green_of(color), blue_of(color)});
      }
    }
  }
  return bytes;
}

TEST_CASE_FIXTURE(GifRig, "a GIF shows each picture exactly, through changes of pixels and of all 256 colours") {
  std::mt19937 random(5);
  std::vector<Picture> pictures{picture_of_every_color()};
  for (int step = 0; step < 9; ++step) {
    Picture next = pictures.back();
    for (int change = 0; change < (step % 3 == 0 ? 1 : 6000); ++change) {
      next.pixels[random() % next.pixels.size()] += 1 + random() % 255;
    }
    next.colors[random() % 256] ^= step % 2 * 0x808080;
    pictures.push_back(next);
  }
  for (const int scale : {1, 3}) {
    make(pictures, scale);
    CHECK((decoded() == as_rgb(pictures, scale)));
  }
}

TEST_CASE_FIXTURE(GifRig, "a GIF keeps time in delays that browsers honour, and stores only what moves") {
  std::vector<Picture> pictures(33, picture_of_every_color());
  pictures[1].pixels[5 * screen_size + 7] = 0;
  make(pictures);
  CHECK(describe("%T %wx%h%O, ") == "3 128x128+0+0, 4 1x1+7+5, 103 1x1+7+5, ");
}

TEST_CASE_FIXTURE(GifRig, "a picture that stays for longer than a delay can say is held in parts") {
  GifWriter gif(std::make_unique<OutputFile>(*this / "a.gif"));
  for (int picture = 0; picture < 11 * 60 * 30; ++picture) {
    gif.write({});
  }
  gif.finish();
  CHECK(describe("%T ") == "60000 6000 ");
}

TEST_CASE("a GIF ends at its limit, and keeps the pictures before it") {
  const TemporaryFolder folder;
  GifWriter writer(std::make_unique<OutputFile>(folder / "a.gif"), 1, 1);
  std::mt19937 random(1);
  Picture noise;
  std::iota(noise.colors.begin(), noise.colors.end(), 0);
  const auto film = [&] {
    for (int i = 0; i < 100; ++i) {
      std::generate(noise.pixels.begin(), noise.pixels.end(), std::ref(random));
      writer.write(noise);
    }
  };
  check_refused(film, {"a GIF ends at 1 MiB"});
  writer.finish();
  CHECK((folder.read("a.gif").size() >> 20) == 1);
}

}  // namespace
}  // namespace mote
