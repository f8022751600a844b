#include "tools/maps/check_picture.hpp"

#include <algorithm>
#include <array>
#include <string>

#include "formats/pictures/painting.hpp"

namespace mote {
namespace {

class CheckPainter {
 public:
  CheckPainter(const Cart& cart, const MapReport& report) : cart_(cart), map_(cart.map), report_(report) {}

  Image paint() {
    const int height = std::max(map_.height * cell_size, (key_stages() + 4) * key_row);
    image_ = blank_image({key_left() + key_width, margin + height + margin / 2}, {paper});
    const uint8_t ground = commonest_meaning();
    for (int y = 0; y < map_.height; ++y) {
      for (int x = 0; x < map_.width; ++x) {
        paint_cell(x, y, ground);
      }
    }
    paint_rulers();
    paint_findings(false);
    paint_findings(true);
    paint_key();
    return image_.size.width < small_width ? enlarge(image_, 2) : std::move(image_);
  }

 private:
  static constexpr int cell_size = 7;
  static constexpr int margin = 18;
  static constexpr int key_row = 10;
  static constexpr int key_width = 130;
  static constexpr int max_key_stages = 40;
  static constexpr int small_width = 1200;
  static constexpr Rgb paper = 0x181A22;
  static constexpr Rgb writing = 0xD8DAE4;
  static constexpr Rgb unreached = 0x000000;
  static constexpr Rgb error = 0xFF2828;
  static constexpr Rgb warning = 0xFFE030;

  static Point corner_of(int x, int y) { return {margin + x * cell_size, margin + y * cell_size}; }
  [[nodiscard]] int key_left() const { return corner_of(map_.width, 0).x + margin; }
  [[nodiscard]] int stage_count() const { return static_cast<int>(report_.stages.size()); }
  [[nodiscard]] int key_stages() const { return std::min(stage_count(), max_key_stages); }

  // From blue through green to orange and pink. Every other stage is darker, so that neighbours differ.
  [[nodiscard]] Rgb stage_color(int stage) const {
    constexpr std::array<Rgb, 7> ramp{0x4070F0, 0x30B8D8, 0x38C070, 0xB0C838, 0xE89840, 0xE070B0, 0xA070E8};
    constexpr int64_t last = ramp.size() - 1;
    const auto place = static_cast<int>(stage * last * 256 / std::max<int64_t>(stage_count() - 1, last));
    const Rgb color = mix_colors(ramp[place / 256], ramp[std::min<int>(place / 256 + 1, last)], place % 256);
    return stage % 2 == 0 ? color : mix_colors(color, paper, 70);
  }

  // Besides `empty`. It is taken to be the plain stuff that the world is cut from.
  [[nodiscard]] uint8_t commonest_meaning() const {
    std::array<int, max_meanings> counts{};
    for (const uint8_t cell : map_.cells) {
      ++counts[cell];
    }
    return static_cast<uint8_t>(std::max_element(counts.begin() + 1, counts.end()) - counts.begin());
  }

  void paint_cell(int x, int y, uint8_t ground) {
    const uint8_t cell = map_.cells[y * map_.width + x];
    const int stage = report_.cell_stages[y * map_.width + x];
    const bool reached = stage != MapReport::unreached;
    const Meaning& meaning = cart_.legend[cell];
    const Rgb own = meaning.colors.empty() ? unreached : meaning.colors[0];
    const Point corner = corner_of(x, y);
    const Region square{corner.x, corner.y, cell_size, cell_size};
    if (cell == 0) {
      paint_region(image_, square, reached ? stage_color(stage) : unreached);
    } else if (cell == ground) {
      paint_region(image_, square, reached ? stage_color(stage) : mix_colors(paper, own, 48));
    } else {
      const Rgb color = reached ? own : mix_colors(unreached, own, 110);
      const std::string character(1, static_cast<char>(meaning.character));
      paint_region(image_, square, color);
      paint_text(image_, cart_.font, character,
                 {corner.x + (cell_size - text_width(cart_.font, character)) / 2, corner.y + 1}, 1, ink_for(color));
    }
  }

  // A line and a number for every screen.
  void paint_rulers() {
    const Point end = corner_of(map_.width, map_.height);
    const auto shade = [&](int x, int y) { image_.at(x, y).color = mix_colors(image_.at(x, y).color, paper, 120); };
    for (int x = 0; x < map_.width; x += Map::side_step) {
      paint_text(image_, cart_.font, std::to_string(x), {corner_of(x, 0).x + 1, margin - 8}, 1, writing);
      for (int y = margin; y < end.y; ++y) {
        shade(corner_of(x, 0).x, y);
      }
    }
    for (int y = 0; y < map_.height; y += Map::side_step) {
      const std::string number = std::to_string(y);
      paint_text(image_, cart_.font, number, {margin - 3 - text_width(cart_.font, number), corner_of(0, y).y + 1}, 1,
                 writing);
      for (int x = margin; x < end.x; ++x) {
        shade(x, corner_of(0, y).y);
      }
    }
  }

  // It has a dark rim, to show on any colour.
  void paint_ring(Point center, int radius, Rgb color) {
    for (int dy = -radius; dy <= radius; ++dy) {
      for (int dx = -radius; dx <= radius; ++dx) {
        const auto within = [&](int reach) { return dx * dx + dy * dy <= reach * reach + reach; };
        if (within(radius) && !within(radius - 3)) {
          paint_region(image_, {center.x + dx, center.y + dy, 1, 1}, within(radius - 1) ? color : unreached);
        }
      }
    }
  }

  void paint_findings(bool errors) {
    std::vector<bool> ringed(map_.cells.size());
    for (const MapFinding& finding : report_.findings) {
      if (finding.is_error == errors && map_.contains(finding.x, finding.y) &&
          !ringed[finding.y * map_.width + finding.x]) {
        ringed[finding.y * map_.width + finding.x] = true;
        const Point corner = corner_of(finding.x, finding.y);
        paint_ring({corner.x + cell_size / 2, corner.y + cell_size / 2}, errors ? 13 : 9, errors ? error : warning);
      }
    }
  }

  // Of very many stages it lists an even sample.
  void paint_key() {
    int top = margin;
    const auto add_row = [&](const std::string& name) {
      paint_text(image_, cart_.font, name, {key_left() + 12, top + 1}, 1, writing);
      top += key_row;
    };
    const auto add_swatch = [&](Rgb color, const std::string& name) {
      paint_region(image_, {key_left(), top, cell_size, cell_size}, color);
      add_row(name);
    };
    const auto add_ring = [&](Rgb color, const std::string& name) {
      paint_ring({key_left() + cell_size / 2, top + cell_size / 2}, 4, color);
      add_row(name);
    };
    for (int row = 0; row < key_stages(); ++row) {
      const int stage = row * (stage_count() - 1) / std::max(key_stages() - 1, 1);
      add_swatch(stage_color(stage), std::to_string(stage + 1) + ". " + report_.stages[stage]);
    }
    add_swatch(unreached, "never reached");
    top += key_row;
    add_ring(error, "error");
    add_ring(warning, "warning");
  }

  const Cart& cart_;
  const Map& map_;
  const MapReport& report_;
  Image image_;
};

}  // namespace

Image draw_check(const Cart& cart, const MapReport& report) { return CheckPainter(cart, report).paint(); }

}  // namespace mote
