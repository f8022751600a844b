// Our own worlds, saved again in the ways that editors have: the same map, or refused with the cause.
#include <algorithm>
#include <random>

#include "formats/carts/cart_assets.hpp"
#include "formats/maps/map_list.hpp"
#include "formats/maps/map_png.hpp"
#include "formats/pictures/painting.hpp"
#include "formats/png_maker.hpp"
#include "formats/refused.hpp"
#include "tools/loading/bundled_maps.hpp"

namespace mote {
namespace {

class OwnMap {
 public:
  OwnMap(const Legend& legend, Map map) : legend_(legend), map_(std::move(map)) {}

  [[nodiscard]] Image painted(Pixel background = {0xD62411, 0}) const {
    Image image{{map_.width, map_.height}};
    for (const uint8_t cell : map_.cells) {
      image.pixels.push_back(cell == 0 ? background : Pixel{legend_[cell].colors[0]});
    }
    return image;
  }

  // Indexed, with the legend's colours in another order.
  [[nodiscard]] RawPng shuffled() const {
    RawPng png{.size{map_.width, map_.height}, .type = RawPng::indexed, .interlaced = true};
    for (const uint8_t cell : map_.cells) {
      png.samples.push_back(static_cast<int>(legend_.size()) - 1 - cell);
    }
    Bytes palette;
    for (const Meaning& meaning : legend_) {
      const Rgb color = meaning.colors[0];
      palette.insert(palette.begin(), {red_of(color), green_of(color), blue_of(color)});
    }
    png.chunks = {{"PLTE", palette}};
    return png;
  }

  void check_same(RawPng png, const std::vector<std::pair<std::string, Bytes>>& profile = {}) const {
    png.chunks.insert(png.chunks.end(), profile.begin(), profile.end());
    CHECK(decode_map("my.png", png.file(), legend_) == map_);
  }

  void check_cause(const Bytes& file, const std::string& cause) const {
    check_refused([&] { decode_map("my.png", file, legend_); }, {cause});
  }

  [[nodiscard]] Bytes exported() const { return encode_map(map_, legend_); }

 private:
  const Legend& legend_;
  Map map_;
};

void for_each_own_map(const auto& visit) {
  const CartAssets assets = load_assets(Folder::in_bundle("cart/corefall"));
  const Legend& legend = assets.cart.legend;
  visit(OwnMap(legend, assets.cart.map));
  visit(OwnMap(legend, assets.starter_map.value()));
  for (const BundledMap& map : bundled_maps()) {
    INFO(map.name);
    visit(OwnMap(legend, decode_bundled_map(map.name, legend)));
  }
}

TEST_CASE("each of our worlds is the same in every form that keeps its colours") {
  for_each_own_map([](const OwnMap& map) {
    map.check_same(map.shuffled());
    map.check_same(raw_rgba(map.painted()));
    map.check_same(raw_rgba(map.painted({0x000000}), 16));
    map.check_same(raw_rgba(map.painted({0x002859})), {display_p3_profile()});
    map.check_same(raw_rgba(map.painted(), 8, to_display_p3), {display_p3_profile()});
    map.check_same(raw_rgba(map.painted(), 16, to_linear_light), {linear_light_profile()});
  });
}

TEST_CASE("each of our worlds is refused with the cause when an editor has spoiled it") {
  for_each_own_map([](const OwnMap& map) {
    const auto to_grey = [](Channels color) { return Channels{color[1], color[1], color[1]}; };
    map.check_cause(raw_rgba(map.painted({0xFFFFFF})).file(), "onto white");
    map.check_cause(raw_rgba(map.painted({0x000000}), 8, to_grey).file(), "greyscale");
    map.check_cause(raw_rgba(enlarge(map.painted(), 6)).file(), "enlarged");

    Image brushed = map.painted();
    brushed.at(9, 9) = {0xFAFDFF, 130};
    map.check_cause(raw_rgba(brushed).file(), "soft brush");

    Image noisy = map.painted({0x000000});
    std::mt19937 random(5);
    std::for_each(noisy.pixels.begin(), noisy.pixels.end(), [&](Pixel& pixel) { pixel.color ^= random() & 0x0F0F0F; });
    map.check_cause(raw_rgba(noisy).file(), "JPEG");

    Bytes file = map.exported();
    file[file.size() / 2] ^= 4;
    map.check_cause(file, "damaged");
    file.resize(file.size() / 2);
    map.check_cause(file, "cut off");
  });
}

}  // namespace
}  // namespace mote
