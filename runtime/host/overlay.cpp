#include "host/overlay.hpp"

#include <algorithm>

#include "core/canvas.hpp"

namespace mote {
namespace {

// Colour 0 lets the game show through.
namespace ink {
enum : uint8_t { panel = 1, raised, rule, faint, plain, bright, selection, label, accent, alarm };
}

constexpr Palette ink_colors{0,        0x1C2140, 0x282F54, 0x4B5470, 0x7C87A6, 0xC0C8DA,
                             0xFFFFFF, 0x2F66D6, 0x5FD4E8, 0xFFDB57, 0xD9303E};

constexpr int letter_height = 5;
constexpr Box hint_line{3, 118, 125, 127};

class OverlayPainter {
 public:
  OverlayPainter(Framebuffer& pixels, const Menu& menu, const Overlay& overlay)
      : canvas_(pixels), menu_(menu), overlay_(overlay) {}

  void draw_page() {
    switch (menu_.page()) {
      case MenuPage::main: draw_main_page(); break;
      case MenuPage::keys:
      case MenuPage::pad: draw_bindings_page(); break;
      case MenuPage::fault: draw_fault_page(); break;
      case MenuPage::closed: break;
    }
    for (const std::vector<MenuItem>& row : menu_.rows()) {
      for (const MenuItem& item : row) {
        draw_item(item);
      }
    }
  }

  void draw_pause_sign() {
    constexpr Box sign{42, 56, 86, 71};
    draw_panel(sign, ink::rule);
    write_centered("Paused", sign, ink::bright);
  }

  void draw_notice() {
    constexpr size_t max_lines = 6;
    std::vector<std::string> lines = wrap_text(overlay_.font, overlay_.notice, 116);
    lines.resize(std::min(lines.size(), max_lines));
    const Box area{2, 120 - static_cast<int>(lines.size()) * line_pitch, 126, 126};
    draw_panel(area, ink::accent);
    for (size_t i = 0; i < lines.size(); ++i) {
      write(lines[i], {area.left + 4, area.top + 4 + static_cast<int>(i) * line_pitch}, ink::bright);
    }
  }

 private:
  using Role = MenuItem::Role;

  void draw_main_page() {
    draw_panel(main_panel, ink::rule);
    write_centered(overlay_.title, {main_panel.left + 3, main_panel.top + 3, main_panel.right - 3, main_panel.top + 14},
                   ink::accent);
    canvas_.rect({main_panel.left + 3, main_panel.top + 15}, main_panel.width() - 6, 1, ink::rule);
  }

  void draw_bindings_page() {
    draw_panel(wide_panel, ink::rule);
    for (size_t row = 1; row <= button_names.size(); row += 2) {
      const Box& first = menu_.rows()[row].front().area;
      fill_rounded({wide_panel.left + 3, first.top, wide_panel.right - 3, first.bottom}, ink::raised);
    }
    if (!menu_.remark().empty()) {
      write_centered(menu_.remark(), hint_line, ink::accent);
    } else if (menu_.capturing()) {
      write_centered(menu_.page() == MenuPage::keys ? "Press a key, or Esc" : "Press a pad button, or Esc", hint_line,
                     ink::accent);
    } else if (menu_.selected().role == Role::slot) {
      write_centered("Enter: change   Del: clear", hint_line, ink::faint);
    } else if (menu_.page() == MenuPage::pad) {
      write_centered("Menu: Guide, or Back+Start", hint_line, ink::faint);
    } else {
      write_centered("Esc: menu   F11: full screen", hint_line, ink::faint);
    }
  }

  void draw_fault_page() {
    constexpr std::array part_inks{ink::bright, ink::accent, ink::label, ink::plain};
    draw_panel(wide_panel, ink::alarm);
    const Box heading{wide_panel.left + 1, wide_panel.top + 1, wide_panel.right - 1, wide_panel.top + 12};
    canvas_.rect({heading.left, heading.top}, heading.width(), heading.height() + 1, ink::alarm);
    write_centered("The cart has stopped", heading, ink::bright);
    const int count = static_cast<int>(overlay_.fault.size());
    for (int row = 0; row < std::min(fault_lines_shown, count - menu_.scroll()); ++row) {
      const FaultLine& line = overlay_.fault[menu_.scroll() + row];
      write(line.text, {fault_text.left, fault_text.top + row * line_pitch}, part_inks[static_cast<size_t>(line.part)]);
    }
    if (count > fault_lines_shown) {
      const int height = fault_text.height();
      canvas_.rect({fault_text.right + 2, fault_text.top}, 1, height, ink::rule);
      canvas_.rect({fault_text.right + 2, fault_text.top + height * menu_.scroll() / count}, 1,
                   height * fault_lines_shown / count + 1, ink::bright);
    }
    write_centered("Enter or Start chooses", hint_line, ink::faint);
  }

  void draw_item(const MenuItem& item) {
    const bool selected = &item == &menu_.selected();
    const int color = selected ? ink::bright : ink::plain;
    if (selected) {
      fill_rounded(item.area, menu_.capturing() ? ink::accent : ink::selection);
    } else if (menu_.page() != MenuPage::main && item.role != Role::slot && item.role != Role::tabs) {
      fill_rounded(item.area, ink::rule);
    }
    switch (item.role) {
      case Role::resume: draw_label("Resume", item, color); break;
      case Role::restart: draw_label("Restart", item, color); break;
      case Role::controls: draw_label("Controls", item, color); break;
      case Role::quit: draw_label("Quit", item, color); break;
      case Role::back: draw_label("Back", item, color); break;
      case Role::reset: draw_label("Defaults", item, color); break;
      case Role::volume:
        draw_label(overlay_.lacks_sound ? "No sound" : "Volume", item, color);
        draw_volume(selected);
        break;
      case Role::full_screen:
        draw_label("Full screen", item, color);
        draw_switch({item.area.right - 15, item.area.top + 3}, menu_.settings().full_screen, selected);
        break;
      case Role::tabs: draw_tabs(item.area, selected); break;
      case Role::slot: draw_slot(item, selected); break;
    }
  }

  void draw_label(std::string_view text, const MenuItem& item, int color) {
    if (menu_.page() == MenuPage::main) {
      write(text, {item.area.left + 4, item.area.top + 3}, color);
    } else {
      write_centered(text, item.area, color);
    }
  }

  void draw_volume(bool selected) {
    const int notch = volume_bar.width() / Settings::max_volume;
    for (int level = 0; level < Settings::max_volume; ++level) {
      const int height = 2 + level * (volume_bar.height() - 1) / Settings::max_volume;
      const int unlit = selected ? ink::panel : ink::rule;
      canvas_.rect({volume_bar.left + level * notch, volume_bar.bottom - height}, notch - 1, height,
                   level < menu_.settings().volume ? ink::accent : unlit);
    }
  }

  void draw_switch(Point corner, bool on, bool selected) {
    fill_rounded({corner.x, corner.y, corner.x + 11, corner.y + 5}, selected ? ink::panel : ink::rule);
    const int knob = corner.x + (on ? 6 : 0);
    fill_rounded({knob, corner.y, knob + 5, corner.y + 5}, on ? ink::accent : ink::plain);
  }

  void draw_tabs(const Box& area, bool selected) {
    const int middle = screen_size / 2;
    for (const MenuPage page : {MenuPage::keys, MenuPage::pad}) {
      const bool first = page == MenuPage::keys;
      const Box tab{first ? area.left : middle, area.top, first ? middle : area.right, area.bottom};
      const int resting = selected ? ink::plain : ink::faint;
      write_centered(first ? "Keyboard" : "Pad", tab, page == menu_.page() ? ink::accent : resting);
      if (page == menu_.page() || !selected) {
        canvas_.rect({tab.left + 1, tab.bottom - 1}, tab.width() - (selected ? 2 : 1), 1,
                     page == menu_.page() ? ink::accent : ink::rule);
      }
    }
  }

  void draw_slot(const MenuItem& item, bool selected) {
    if (item.place.slot == 0) {
      write(button_names[static_cast<size_t>(item.place.button)], {wide_panel.left + 5, item.area.top + 2}, ink::label);
    }
    const std::optional<Control>& control = menu_.settings().bindings(kind_on(menu_.page())).at(item.place);
    if (selected && menu_.capturing()) {
      write_centered("?", item.area, ink::panel);
    } else {
      const int resting = control ? ink::plain : ink::rule;
      write_centered(control ? control_label(*control) : "-", item.area, selected ? ink::bright : resting);
    }
  }

  void draw_panel(const Box& area, int border) {
    fill_rounded(area, border);
    canvas_.rect({area.left + 1, area.top + 1}, area.width() - 2, area.height() - 2, ink::panel);
  }

  void fill_rounded(const Box& area, int color) {
    canvas_.rect({area.left + 1, area.top}, area.width() - 2, area.height(), color);
    canvas_.rect({area.left, area.top + 1}, area.width(), area.height() - 2, color);
  }

  void write(std::string_view text, Point corner, int color) { canvas_.text(overlay_.font, text, corner, color); }

  void write_centered(std::string_view text, const Box& area, int color) {
    const std::string line = fit_text(overlay_.font, text, area.width());
    const int spare = area.width() - text_width(overlay_.font, line);
    write(line, {area.left + spare / 2, area.top + (area.height() - letter_height) / 2}, color);
  }

  Canvas canvas_;
  const Menu& menu_;
  const Overlay& overlay_;
};

// Three eighths as bright.
Rgb dimmed(Rgb color) { return (color >> 2 & 0x3F3F3F) + (color >> 3 & 0x1F1F1F); }

}  // namespace

ScreenColors compose_screen(const Picture& game, const FrontPanel& panel, const Overlay& overlay) {
  Framebuffer above{};
  OverlayPainter painter(above, panel.menu(), overlay);
  if (panel.menu().is_open()) {
    painter.draw_page();
  } else if (panel.paused()) {
    painter.draw_pause_sign();
  }
  if (!overlay.notice.empty()) {
    painter.draw_notice();
  }
  auto colors = game.colors;
  if (panel.paused()) {
    std::transform(colors.begin(), colors.end(), colors.begin(), dimmed);
  }
  ScreenColors screen;
  for (size_t i = 0; i < screen.size(); ++i) {
    screen[i] = above[i] != 0 ? ink_colors[above[i]] : colors[game.pixels[i]];
  }
  return screen;
}

}  // namespace mote
