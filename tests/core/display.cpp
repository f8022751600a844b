// The sprite table, the raster table, the banks and the picture that scan-out makes of them.
#include <algorithm>

#include "core/video_oracle.hpp"
#include "core/video_rig.hpp"

namespace mote {
namespace {

class DisplayRig : public VideoRig {
 protected:
  int32_t add(int32_t x, int32_t y) { return call("add_sprite", {1, x, y, 1, 1, 0, 0, 0, 0, 0}); }

  // The colour of the highest entry with that priority that covers the pixel.
  oracle::Color sprite_color(int x, int y, Priority priority) {
    for (int index = sprite_count - 1; index >= 0; --index) {
      const SpriteEntry& entry = video().sprites[index];
      if (entry.active == 0 || (entry.priority > Priority::hud ? Priority::front : entry.priority) != priority) {
        continue;
      }
      if (const oracle::Color color =
              oracle::sprite(cart->sheet, {int64_t{x} - entry.x, int64_t{y} - entry.y},
                             {entry.tile, std::max<int>(entry.width, 1), std::max<int>(entry.height, 1)},
                             entry.flip_x != 0, entry.flip_y != 0, entry.turns)) {
        return video().remaps[entry.remap % 16][*color] % 16;
      }
    }
    return std::nullopt;
  }

  // Looks down through the layers from the top.
  int expected_pixel(int x, int y) {
    if (const oracle::Color color = sprite_color(x, y, Priority::hud)) {
      return *color;
    }
    if (const int color = video().hud[y * 128 + x] % 16; color != 0) {
      return color;
    }
    const Scanline line = video().raster[y];
    x = std::clamp(x - line.dx, 0, 127);
    y = std::clamp(y - line.dy, 0, 127);
    const int drawn = video().screen[y * 128 + x] % 16;
    const int below = drawn != 0 ? drawn : sprite_color(x, y, Priority::behind).value_or(0);
    return line.bank % 16 * 16 + sprite_color(x, y, Priority::front).value_or(below);
  }

  // Any bytes at all, but with enough that is sane for every layer to show.
  void compose_scene() {
    scramble(video());
    for (size_t at = 0; at < video().screen.size(); ++at) {
      video().screen[at] &= one_in(2) ? 0xF0 : 0xFF;
      video().hud[at] &= one_in(8) ? 0xFF : 0xF0;
    }
    for (SpriteEntry& entry : video().sprites) {
      entry.active = one_in(3) ? entry.active : 0;
      entry.x = mostly(-20, 130);
      entry.y = mostly(-20, 130);
      entry.tile = static_cast<int16_t>(mostly(0, tile_count));
      entry.width = mostly(0, 3);
      entry.height = mostly(0, 3);
      entry.flip_x *= between(0, 1);
      entry.flip_y *= between(0, 1);
      entry.priority = static_cast<Priority>(mostly(0, 2));
    }
    for (Scanline& line : video().raster) {
      line.dx = static_cast<int16_t>(one_in(4) ? between(-130, 130) : mostly(-3, 3));
      line.dy = static_cast<int16_t>(mostly(-9, 9));
    }
  }
};

TEST_CASE_FIXTURE(DisplayRig, "scan-out matches the oracle whatever video memory holds") {
  for (int trial = 0; trial < 6; ++trial) {
    compose_scene();
    Picture expected;
    for (int at = 0; at < 128 * 128; ++at) {
      expected.pixels[at] = expected_pixel(at % 128, at / 128);
    }
    for (int at = 0; at < 256; ++at) {
      expected.colors[at] = video().banks[at / 16][at % 16] % 0x1000000;
    }
    CAPTURE(trial);
    REQUIRE(scan_out(*cart, machine) == expected);
  }
}

TEST_CASE_FIXTURE(DisplayRig, "the raster table moves and colours a line, and leaves the HUD alone") {
  video().screen[3 * 128 + 10] = 7;
  video().hud[5 * 128 + 10] = 4;
  video().raster[5] = {.dx = 6, .dy = 2, .bank = 3};
  const Picture picture = scan_out(*cart, machine);
  CHECK(picture.pixels[5 * 128 + 16] == 3 * 16 + 7);
  CHECK(picture.pixels[5 * 128 + 10] == 4);

  call("clear_raster");
  CHECK(scan_out(*cart, machine).pixels[5 * 128 + 16] == 0);
}

TEST_CASE_FIXTURE(DisplayRig, "an added sprite shows as the same sprite drawn on the screen does") {
  call("camera", {-1000, 40});
  scramble(video().remaps);
  for (int trial = 0; trial < 200; ++trial) {
    Arguments arguments{mostly(0, tile_count), mostly(-1030, -870), mostly(10, 170), mostly(0, 4),
                        mostly(0, 4),          between(0, 1),       between(0, 1),   any()};
    const int32_t remap = any();
    call("clear_sprites");
    call("use_remap", {remap});
    call("sprite", arguments);
    const Picture drawn = scan_out(*cart, machine);

    video().screen = {};
    arguments.insert(arguments.end(), {remap, between(0, 2)});
    call("add_sprite", arguments);
    CAPTURE(trial);
    REQUIRE(scan_out(*cart, machine) == drawn);
  }
}

TEST_CASE_FIXTURE(DisplayRig, "add_sprite takes the first inactive entry until the table is full") {
  for (int index = 0; index < 128; ++index) {
    REQUIRE(add(0, 0) == index);
  }
  CHECK(add(0, 0) == -1);
  video().sprites[77].active = 0;
  CHECK(add(0, 0) == 77);
  call("clear_sprites");
  CHECK(add(0, 0) == 0);
}

TEST_CASE_FIXTURE(DisplayRig, "a sprite that is wholly off the screen takes no entry") {
  CHECK(add(-8, 0) == -1);
  CHECK(add(0, 128) == -1);
  CHECK(add(-7, 127) == 0);
  call("camera", {INT32_MAX, 0});
  CHECK(add(INT32_MIN, 0) == -1);
}

TEST_CASE_FIXTURE(DisplayRig, "load_palette fills one bank, and faults on a palette that the cart lacks") {
  call("load_palette", {1, 5});
  CHECK(video().banks[5] == cart->palettes[1]);
  CHECK(video().banks[0] == cart->palettes[0]);
  call("load_palette", {2, 0});
  CHECK(machine.fault.message == "the cart has no palette number 2");
}

TEST_CASE_FIXTURE(DisplayRig, "tint_bank mixes each channel, and stops at either end") {
  video().banks[1].fill(0x00FF40);
  const auto tinted = [&](int32_t amount) {
    call("tint_bank", {2, 1, 0x640040, amount});
    return video().banks[2][15];
  };
  CHECK(tinted(fix_one / 4) == 0x19BF40);  // 100 / 4 = 25 and 255 * 3 / 4 = 191.25
  CHECK(tinted(INT32_MIN) == 0x00FF40);
  CHECK(tinted(INT32_MAX) == 0x640040);
}

}  // namespace
}  // namespace mote
