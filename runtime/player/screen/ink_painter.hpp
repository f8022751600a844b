// The console's own colours, and the few strokes from which all that it draws over a game is made.
#pragma once

#include "core/canvas.hpp"
#include "player/screen/screen_text.hpp"

namespace mote {

// Colour 0 lets the game show through, and `veil` lets it show faintly. A `label_window` is filled with a picture
// later.
namespace ink {
enum : uint8_t { panel = 1, raised, rule, faint, plain, bright, selection, label, accent, alarm, veil, label_window };
}

inline constexpr Palette ink_colors{0,        0x1C2140, 0x282F54, 0x4B5470, 0x7C87A6, 0xC0C8DA,
                                    0xFFFFFF, 0x2F66D6, 0x5FD4E8, 0xFFDB57, 0xD9303E, 0x180408};

// The finished picture, with all that the console lays over it.
using ScreenColors = std::array<Rgb, size_t{screen_size} * screen_size>;

struct InkPainter {
  static constexpr int letter_height = 5;

  InkPainter(Framebuffer& pixels, const Font& console_font) : canvas(pixels), font(console_font) {}

  void draw_panel(const Box& area, int border, int inside = ink::panel) {
    fill_rounded(area, border);
    canvas.rect({area.left + 1, area.top + 1}, area.width() - 2, area.height() - 2, inside);
  }

  void fill_rounded(const Box& area, int color) {
    canvas.rect({area.left + 1, area.top}, area.width() - 2, area.height(), color);
    canvas.rect({area.left, area.top + 1}, area.width(), area.height() - 2, color);
  }

  void write(std::string_view text, Point corner, int color) { canvas.text(font, text, corner, color); }

  void write_centered(std::string_view text, const Box& area, int color) {
    const std::string line = fit_text(font, text, area.width());
    const int spare = area.width() - text_width(font, line);
    write(line, {area.left + spare / 2, area.top + (area.height() - letter_height) / 2}, color);
  }

  Canvas canvas;
  const Font& font;
};

}  // namespace mote
