// Times drawing, called from a cart's own loop, against plain pixel-by-pixel code that must give the same picture.
#include <random>

#include "bench/timing.hpp"
#include "core/scanout.hpp"
#include "lang/compiler.hpp"
#include "studio/engine_choice.hpp"

namespace mote {
namespace {

constexpr int calls_per_frame = 2000;

// The obvious way: for each pixel, a test of the clip, a test for transparency and a look in the remap.
struct Plain {
  const Cart& cart;
  const VideoMemory& video;
  Framebuffer screen{};

  void plot(int x, int y, int color, int remap = 0) {
    if (x >= 0 && y >= 0 && x < screen_size && y < screen_size) {
      screen[y * screen_size + x] = video.remaps[remap][color];
    }
  }

  void sprite(int tile, int left, int top, int size, bool flip_x = false, int remap = 0) {
    for (int y = 0; y < size; ++y) {
      for (int x = 0; x < size; ++x) {
        const int color =
            cart.sheet.pixels[(tile / 16 * 8 + y) * Sheet::width + tile % 16 * 8 + (flip_x ? size - 1 - x : x)];
        if (color != 0) {
          plot(left + x, top + y, color, remap);
        }
      }
    }
  }

  void rect(int left, int top, int width, int height, int color) {
    for (int y = top; y < top + height; ++y) {
      for (int x = left; x < left + width; ++x) {
        plot(x, y, color);
      }
    }
  }

  void text(std::string_view message, int left, int top, int color) {
    for (const char character : message) {
      const Glyph& glyph = cart.font.glyphs[character - Font::first_character];
      for (int y = 0; y < 8; ++y) {
        for (int x = 0; x < 8; ++x) {
          if ((glyph.rows[y] >> x & 1) != 0) {
            plot(left + x, top + y, color);
          }
        }
      }
      left += glyph.advance;
    }
  }

  void map(int left, int top) {
    for (int y = 0; y < 17; ++y) {
      for (int x = 0; x < 17; ++x) {
        sprite(cart.legend[cart.map.cells[y * cart.map.width + x]].tile, left + 8 * x, top + 8 * y, 8);
      }
    }
  }

  // With every active sprite in front.
  Framebuffer scan_out() {
    screen = video.screen;
    for (const SpriteEntry& entry : video.sprites) {
      if (entry.active != 0) {
        sprite(entry.tile, entry.x, entry.y, 8 * entry.width, entry.flip_x != 0, entry.remap);
      }
    }
    Framebuffer picture;
    for (int y = 0; y < screen_size; ++y) {
      const Scanline line = video.raster[y];
      for (int x = 0; x < screen_size; ++x) {
        const int over = video.hud[y * screen_size + x] & 15;
        const int under = screen[std::clamp(y - line.dy, 0, 127) * screen_size + std::clamp(x - line.dx, 0, 127)] & 15;
        picture[y * screen_size + x] = over != 0 ? over : line.bank * color_count + under;
      }
    }
    return picture;
  }
};

// Each tile is a disc of noise on transparency, as sprites mostly are. `statement` sees `i`, `x` and `y`.
VerifiedCart make_cart(const std::string& statement, int calls) {
  const std::string source = fmt::format(
      "fn draw() {{ for i in 0..{} {{ var x = i * 37 % 132 - 4; var y = i * 53 % 132 - 4; {} }} }}", calls, statement);
  Cart cart{.program = compile({.read = [&](const std::string&) { return std::optional(source); }}).program};
  std::mt19937 random(1);
  for (int at = 0; at < Sheet::width * 64; ++at) {
    const int dx = 2 * (at % 8) - 7;
    const int dy = 2 * (at / Sheet::width % 8) - 7;
    cart.sheet.pixels.push_back(dx * dx + dy * dy > 64 ? 0 : 1 + random() % 15);
  }
  cart.font.line_height = 7;
  for (Glyph& glyph : cart.font.glyphs) {
    glyph.advance = 4;
    std::generate_n(glyph.rows.begin(), 5, [&] { return random() % 8; });
  }
  for (int32_t tile = 0; tile < 64; ++tile) {
    cart.legend.push_back({.tile = tile});
  }
  cart.map = {32, 32, Bytes(1024)};
  std::generate(cart.map.cells.begin(), cart.map.cells.end(), [&] { return random() % 64; });
  auto verified = std::get<VerifiedCart>(VerifiedCart::verify(std::move(cart)));
  choose_engine(verified, EngineChoice::fastest);
  return verified;
}

void report(std::string_view name, double ours, double plain) {
  fmt::print("| {} | {:.0f} | {:.0f} | {:.1f}x |\n", name, ours * 1e9, plain * 1e9, plain / ours);
}

double time_frames(const VerifiedCart& cart, Machine& machine, int calls) {
  return time_calls(50, [&](int) { run_frame(cart, machine, {}); }) / calls;
}

void compare_call(std::string_view name, const std::string& statement, int calls, const auto& draw_plainly) {
  const VerifiedCart cart = make_cart(statement, calls);
  Machine machine = power_on(cart, 0);
  const double ours = time_frames(cart, machine, calls);
  Plain plain{*cart, machine.video()};
  const double theirs = time_calls(10 * calls, [&](int index) {
    const int i = index % calls;
    draw_plainly(plain, i, i * 37 % 132 - 4, i * 53 % 132 - 4);
  });
  insist(plain.screen == machine.video().screen, "the pictures differ for " + statement);
  report(name, ours, theirs);
}

void compare_scan_out(std::string_view name, const std::string& statement) {
  const VerifiedCart cart = make_cart("sprite(i, x, y); raster[i] = { dx: i % 3 - 1, bank: i % 2 }; " + statement, 128);
  Machine machine = power_on(cart, 0);
  run_frame(cart, machine, {});
  Plain plain{*cart, machine.video()};
  Framebuffer ours{};
  Framebuffer theirs{};
  report(name, time_calls(2000, [&](int) { ours = scan_out(*cart, machine).pixels; }),
         time_calls(500, [&](int) { theirs = plain.scan_out(); }));
  insist(ours == theirs, "the pictures differ for " + std::string(name));
}

void time_alone(std::string_view name, const std::string& statement) {
  const VerifiedCart cart = make_cart(statement, calls_per_frame);
  Machine machine = power_on(cart, 0);
  fmt::print("| {} | {:.0f} | | |\n", name, time_frames(cart, machine, calls_per_frame) * 1e9);
}

void compare_drawing() {
  fmt::print("| Call, in ns | Mote | Plain | Ratio |\n|---|---|---|---|\n");
  compare_call("8x8 sprite", "sprite(i % 64, x, y)", calls_per_frame,
               [](Plain& plain, int i, int x, int y) { plain.sprite(i % 64, x, y, 8); });
  compare_call("16x16 sprite, flipped", "sprite(i % 8, x, y, 2, 2, true)", calls_per_frame,
               [](Plain& plain, int i, int x, int y) { plain.sprite(i % 8, x, y, 16, true); });
  compare_call("24x16 rectangle", "rect(x, y, 24, 16, i)", calls_per_frame,
               [](Plain& plain, int i, int x, int y) { plain.rect(x, y, 24, 16, i % 16); });
  compare_call("12 letters", "text(\"Score 012345\", x / 2, y, i)", calls_per_frame,
               [](Plain& plain, int i, int x, int y) { plain.text("Score 012345", x >> 1, y, i % 16); });
  compare_call("A screen of map", "draw_map(0, 0, -(i % 8), -(i % 5))", 50,
               [](Plain& plain, int i, int /*x*/, int /*y*/) { plain.map(-(i % 8), -(i % 5)); });
  compare_scan_out("Scan-out", "");
  compare_scan_out("Scan-out with 128 sprites of 16x16",
                   "sprites[i] = { x, y, tile: i % 8, active: true, width: 2, height: 2 }");
  time_alone("Triangle of 200 pixels", "triangle(x, y, x + 20, y + 3, x + 4, y + 21, i)");
  time_alone("Textured line of 128 pixels", "textured_line(0, y, 127, y, x, y, 0.7, 0.3, 0, 2, 2)");
  time_alone("Rotated 16x16 sprite", "sprite_rotated(0, x, y, 2, 2, i / 100.0)");
}

}  // namespace
}  // namespace mote

int main() { mote::compare_drawing(); }
