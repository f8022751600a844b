#include "tools/testing/screen_comparison.hpp"

#include <fmt/format.h>

#include "formats/pictures/painting.hpp"

namespace mote {
namespace {

constexpr int difference_zoom = 3;
constexpr int difference_gap = 4;  // between the panels
constexpr Pixel difference_mark{0xff00ff};
constexpr Pixel difference_backdrop{0x808080};

Pixel shown_at(const Picture& shown, int x, int y) { return {shown.colors[shown.pixels[y * screen_size + x]]}; }

Pixel dimmed(Pixel pixel) {
  const auto grey = static_cast<uint8_t>((red_of(pixel.color) + green_of(pixel.color) + blue_of(pixel.color)) / 8);
  return {make_rgb(grey, grey, grey)};
}

std::string pixel_name(Pixel pixel) {
  return pixel.alpha == opaque ? fmt::format("#{:06x}", pixel.color) : "transparent";
}

}  // namespace

std::string describe_difference(const Image& expected, const Picture& shown) {
  int count = 0;
  std::string first;
  for (int y = 0; y < screen_size; ++y) {
    for (int x = 0; x < screen_size; ++x) {
      if (expected.at(x, y) != shown_at(shown, x, y) && ++count == 1) {
        first = fmt::format("at {},{} it is {}, not {}", x, y, pixel_name(shown_at(shown, x, y)),
                            pixel_name(expected.at(x, y)));
      }
    }
  }
  return count == 0 ? "" : fmt::format("{} pixel{}: {}", count, count == 1 ? "" : "s", first);
}

Image draw_difference(const Image& expected, const Picture& shown) {
  constexpr int panel_stride = screen_size + difference_gap;
  Image image = blank_image({3 * panel_stride - difference_gap, screen_size}, difference_backdrop);
  for (int y = 0; y < screen_size; ++y) {
    for (int x = 0; x < screen_size; ++x) {
      const Pixel wanted = expected.at(x, y);
      const Pixel found = shown_at(shown, x, y);
      image.at(x, y) = wanted;
      image.at(x + panel_stride, y) = found;
      image.at(x + 2 * panel_stride, y) = wanted == found ? dimmed(found) : difference_mark;
    }
  }
  return enlarge(image, difference_zoom);
}

}  // namespace mote
