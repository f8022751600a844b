// Compares every drawing call with the oracle, under random pens, on random memory, with sane and hostile arguments.
#include <fmt/ranges.h>

#include <numeric>
#include <set>

#include "core/video_oracle.hpp"
#include "core/video_rig.hpp"

namespace mote {
namespace {

using oracle::Block;
using oracle::Color;
using oracle::Spot;
using oracle::Wide;

constexpr int trials = 250;

class DrawingTrials : public VideoRig {
 protected:
  // A place that is usually on or near the screen, wherever the camera is.
  int32_t x() { return one_in(12) ? hostile() : arithmetic::add(machine.pen.camera_x, between(-20, 135)); }
  int32_t y() { return one_in(12) ? hostile() : arithmetic::add(machine.pen.camera_y, between(-20, 135)); }
  int32_t tile() { return mostly(-2, tile_count + 2); }
  int32_t side() { return mostly(1, 4); }
  int32_t flag() { return between(0, 1); }
  int32_t slope() { return mostly(-2 * fix_one, 2 * fix_one); }

  // x0, y0, x1, y1. Some lines come from very far away, cross the screen and go as far again.
  Arguments ends() {
    if (one_in(4)) {
      const Arguments middle{x(), y()};
      const Arguments reach{hostile(), hostile()};
      return {arithmetic::add(middle[0], reach[0]), arithmetic::add(middle[1], reach[1]),
              arithmetic::subtract(middle[0], reach[0]), arithmetic::subtract(middle[1], reach[1])};
    }
    return {x(), y(), x(), y()};
  }
  Arguments ends_and(const Arguments& rest) {
    Arguments all = ends();
    all.insert(all.end(), rest.begin(), rest.end());
    return all;
  }

  // x, y, radius, colour. Some circles are huge, with their rim on the screen.
  Arguments round_shape() {
    if (one_in(4)) {
      const int32_t radius = hostile();
      const int32_t angle = between(0, 15) * fix_one / 16;
      return {arithmetic::add(x(), arithmetic::fix_multiply(radius, fix_cos(angle))),
              arithmetic::add(y(), arithmetic::fix_multiply(radius, fix_sin(angle))), radius, any()};
    }
    return {x(), y(), mostly(-1, one_in(2) ? 6 : 90), any()};
  }

  // expect(arguments, spot) gives the colour that the call should draw at a spot, before the remap.
  void compare(std::string_view name, auto make_arguments, auto expect) {
    scramble(video());
    int visible_trials = 0;
    for (int trial = 0; trial < trials; ++trial) {
      shuffle_pen();
      const Arguments arguments = make_arguments();
      Machine expected = machine;
      const Pen& pen = machine.pen;
      Framebuffer& layer = pen.layer == Layer::hud ? expected.video().hud : expected.video().screen;
      for (int row = pen.clip.top; row < pen.clip.bottom; ++row) {
        for (int column = pen.clip.left; column < pen.clip.right; ++column) {
          if (const Color color = expect(arguments, Spot{Wide{column} + pen.camera_x, Wide{row} + pen.camera_y})) {
            layer[row * 128 + column] = video().remaps[pen.remap][*color & 15] & 15;
          }
        }
      }
      visible_trials += expected.ram != machine.ram ? 1 : 0;
      call(name, arguments);
      INFO(fmt::format("trial {}: {}({})", trial, name, fmt::join(arguments, ", ")));
      REQUIRE((machine.ram == expected.ram));
      REQUIRE(last_cycles < 3 * 128 * 128);
    }
    CHECK(visible_trials > trials / 8);
  }

  static Color solid(bool covered, int32_t color) { return covered ? Color(color) : std::nullopt; }

  // Where a textured line is on its texture at that spot.
  static std::optional<Spot> texture_spot(const Arguments& a, Spot at) {
    const std::optional<Wide> step = oracle::step_on_line(at, {a[0], a[1]}, {a[2], a[3]});
    if (!step) {
      return std::nullopt;
    }
    return Spot{static_cast<int32_t>(a[4] + *step * a[6]) >> 16, static_cast<int32_t>(a[5] + *step * a[7]) >> 16};
  }

 private:
  void shuffle_pen() {
    call("camera", one_in(4) ? Arguments{hostile(), hostile()} : Arguments{between(-9, 9), between(-9, 9)});
    call("clip", one_in(2) ? Arguments{0, 0, 128, 128}
                           : Arguments{mostly(-9, 60), mostly(-9, 60), mostly(0, 140), mostly(0, 140)});
    call("draw_on", {any()});
    call("use_remap", {any()});
    REQUIRE(well_formed(machine.pen));
    Remap& remap = video().remaps[machine.pen.remap];
    scramble(remap);
    if (one_in(2)) {
      std::iota(remap.begin(), remap.end(), 0);
    }
  }
};

TEST_CASE_FIXTURE(DrawingTrials, "clear fills the clip, and pixel sets one pixel") {
  compare(
      "clear", [&] { return Arguments{any()}; }, [](const Arguments& a, Spot /*at*/) { return Color(a[0]); });
  const auto arguments = [&] { return Arguments{x(), y(), any()}; };
  compare("pixel", arguments, [](const Arguments& a, Spot at) { return solid(at.x == a[0] && at.y == a[1], a[2]); });
}

TEST_CASE_FIXTURE(DrawingTrials, "a line takes the nearest pixel at each step, however far its ends are") {
  const auto arguments = [&] { return ends_and({any()}); };
  compare("line", arguments, [](const Arguments& a, Spot at) {
    return solid(oracle::step_on_line(at, {a[0], a[1]}, {a[2], a[3]}).has_value(), a[4]);
  });
}

TEST_CASE_FIXTURE(DrawingTrials, "rectangles and their outlines match the oracle") {
  const auto arguments = [&] { return Arguments{x(), y(), mostly(-2, 70), mostly(-2, one_in(2) ? 3 : 70), any()}; };
  compare("rect", arguments, [](const Arguments& a, Spot at) {
    return solid(oracle::in_rect({at.x - a[0], at.y - a[1]}, a[2], a[3]), a[4]);
  });
  compare("rect_outline", arguments, [](const Arguments& a, Spot at) {
    const auto inside = [&](Spot spot) { return oracle::in_rect(spot, a[2], a[3]); };
    return solid(oracle::on_outline({at.x - a[0], at.y - a[1]}, inside), a[4]);
  });
}

TEST_CASE_FIXTURE(DrawingTrials, "circles and their outlines match the oracle at any radius") {
  const auto arguments = [&] { return round_shape(); };
  compare("circle", arguments, [](const Arguments& a, Spot at) {
    return solid(oracle::in_circle({at.x - a[0], at.y - a[1]}, a[2]), a[3]);
  });
  compare("circle_outline", arguments, [](const Arguments& a, Spot at) {
    const auto inside = [&](Spot spot) { return oracle::in_circle(spot, a[2]); };
    return solid(oracle::on_outline({at.x - a[0], at.y - a[1]}, inside), a[3]);
  });
}

TEST_CASE_FIXTURE(DrawingTrials, "a triangle covers the pixels whose centres it holds") {
  const auto arguments = [&] { return ends_and({x(), y(), any()}); };
  compare("triangle", arguments, [](const Arguments& a, Spot at) {
    return solid(oracle::in_triangle(at, {{{a[0], a[1]}, {a[2], a[3]}, {a[4], a[5]}}}), a[6]);
  });
}

TEST_CASE_FIXTURE(DrawingTrials, "sprites match the oracle with every flip and turn") {
  const auto arguments = [&] { return Arguments{tile(), x(), y(), side(), side(), flag(), flag(), any()}; };
  compare("sprite", arguments, [&](const Arguments& a, Spot at) {
    return oracle::sprite(cart->sheet, {at.x - a[1], at.y - a[2]}, {a[0], a[3], a[4]}, a[5] != 0, a[6] != 0, a[7]);
  });
}

TEST_CASE_FIXTURE(DrawingTrials, "rotated sprites match the oracle at any angle and scale") {
  Wide cos = 0;
  Wide sin = 0;
  const auto arguments = [&] {
    const int32_t angle = any();
    cos = fix_cos(angle);
    sin = fix_sin(angle);
    return Arguments{tile(), x(), y(), side(), side(), angle, one_in(4) ? hostile() : between(1, 4 * fix_one), flag()};
  };
  compare("sprite_rotated", arguments, [&](const Arguments& a, Spot at) {
    return oracle::rotated(cart->sheet, {at.x - a[1], at.y - a[2]}, {a[0], a[3], a[4]}, cos, sin, a[6], a[7] != 0);
  });
}

TEST_CASE_FIXTURE(DrawingTrials, "stretched sprites match the oracle at any size") {
  const auto arguments = [&] {
    return Arguments{mostly(-9, 125), mostly(-9, 45), mostly(0, 40), mostly(0, 40), x(), y(),
                     mostly(0, 99),   mostly(0, 99),  flag(),        flag()};
  };
  compare("sprite_stretched", arguments, [&](const Arguments& a, Spot at) -> Color {
    at = {at.x - a[4], at.y - a[5]};
    if (!oracle::in_rect(at, a[6], a[7]) || a[2] <= 0 || a[3] <= 0) {
      return std::nullopt;
    }
    return oracle::sheet_color(cart->sheet, {a[0] + oracle::stretched(at.x, a[6], a[2], a[8] != 0),
                                             a[1] + oracle::stretched(at.y, a[7], a[3], a[9] != 0)});
  });
}

TEST_CASE_FIXTURE(DrawingTrials, "a textured line repeats its block, and keeps its place when it is clipped") {
  const auto arguments = [&] { return ends_and({any(), any(), slope(), slope(), tile(), side(), side()}); };
  compare("textured_line", arguments, [&](const Arguments& a, Spot at) -> Color {
    const Block block(a[8], a[9], a[10]);
    const std::optional<Spot> spot = texture_spot(a, at);
    if (!spot || block.width == 0 || block.height == 0) {
      return std::nullopt;
    }
    return block.color(cart->sheet, {spot->x - oracle::quotient(spot->x, block.width) * block.width,
                                     spot->y - oracle::quotient(spot->y, block.height) * block.height});
  });
}

TEST_CASE_FIXTURE(DrawingTrials, "map lines and draw_map show the machine's map through the legend") {
  std::reverse(machine.map.cells.begin(), machine.map.cells.end());
  const auto line = [&] { return ends_and({mostly(0, 256 << 16), mostly(0, 128 << 16), slope(), slope()}); };
  compare("map_line", line, [&](const Arguments& a, Spot at) {
    const std::optional<Spot> spot = texture_spot(a, at);
    return spot ? oracle::map_color(*cart, machine.map, *spot) : std::nullopt;
  });
  const auto area = [&] { return Arguments{mostly(-4, 30), mostly(-4, 14), x(), y(), mostly(0, 40), mostly(0, 40)}; };
  compare("draw_map", area, [&](const Arguments& a, Spot at) {
    at = {at.x - a[2], at.y - a[3]};
    return oracle::in_rect(at, Wide{a[4]} * 8, Wide{a[5]} * 8)
               ? oracle::map_color(*cart, machine.map, {at.x + Wide{a[0]} * 8, at.y + Wide{a[1]} * 8})
               : std::nullopt;
  });
}

TEST_CASE_FIXTURE(DrawingTrials, "draw_tiles skips tile 0 and stops at the end of a short last row") {
  std::vector<int16_t> tiles;
  const auto arguments = [&] {
    tiles.resize(between(0, 200));
    std::generate(tiles.begin(), tiles.end(), [&] { return static_cast<int16_t>(one_in(5) ? 0 : tile()); });
    return Arguments{store(tiles), mostly(0, 20), x(), y()};
  };
  compare("draw_tiles", arguments, [&](const Arguments& a, Spot at) -> Color {
    at = {at.x - a[2], at.y - a[3]};
    const Wide index = at.y / 8 * a[1] + at.x / 8;
    if (!oracle::in_rect(at, Wide{a[1]} * 8, INT64_MAX) || index >= static_cast<Wide>(tiles.size())) {
      return std::nullopt;
    }
    const int16_t number = tiles[static_cast<size_t>(index)];
    return number > 0 ? Block(number, 1, 1).color(cart->sheet, {at.x % 8, at.y % 8}) : std::nullopt;
  });
}

TEST_CASE_FIXTURE(DrawingTrials, "text puts each glyph after the one before, and starts a line at each newline") {
  std::set<std::pair<Wide, Wide>> ink;
  const auto arguments = [&] {
    ink.clear();
    std::string message;
    Spot cursor{0, 0};
    for (int count = between(0, 12); count > 0; --count) {
      if (one_in(6)) {
        message += '\n';
        cursor = {0, cursor.y + 7};
      }
      const int index = one_in(6) ? 95 : between(0, 94);
      message += index < 95 ? std::string(1, static_cast<char>(' ' + index)) : one_in(2) ? "é" : "😀";
      const Glyph& glyph = cart->font.glyphs[index];
      for (int bit = 0; bit < 64; ++bit) {
        if ((glyph.rows[bit / 8] >> bit % 8 & 1) != 0) {
          ink.emplace(cursor.x + bit % 8, cursor.y + bit / 8);
        }
      }
      cursor.x += glyph.advance;
    }
    return Arguments{store(message), x(), y(), any()};
  };
  compare("text", arguments, [&](const Arguments& a, Spot at) {
    return solid(ink.contains({at.x - a[1], at.y - a[2]}), a[3]);
  });
}

}  // namespace
}  // namespace mote
