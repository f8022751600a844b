// A front panel with default settings, and short ways to play on it.
#pragma once

#include <initializer_list>

#include "player/input/front_panel.hpp"

namespace mote {

struct PanelRig {
  static constexpr Control up = key(Key::up);
  static constexpr Control down = key(Key::down);
  static constexpr Control left = key(Key::left);
  static constexpr Control right = key(Key::right);
  static constexpr Control enter = key(Key::enter);
  static constexpr Control escape = key(Key::escape);
  static constexpr Control z = key(Key::z);
  static constexpr Control q = key(Key::q);

  static constexpr int shelf_size = 5;

  // Its menu is the desktop's, for a cart that saves nothing.
  PanelRig() {
    panel.menu().set_contents(
        {.features =
             {.settings = true, .full_screen = true, .time_travel = true, .tools = true, .shelf = true, .quit = true},
         .shelf_size = shelf_size});
  }

  void tap(std::initializer_list<Control> controls) {
    for (const Control control : controls) {
      panel.press(control);
      panel.release(control);
    }
  }
  Input next_frame() { return last_input = panel.next_frame(last_input); }
  uint16_t next_buttons() { return next_frame().buttons; }

  Input last_input;
  Settings settings;
  FrontPanel panel{settings};
  const Menu& menu = panel.menu();
};

}  // namespace mote
