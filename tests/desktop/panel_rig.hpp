// A front panel with default settings, and short ways to play on it.
#pragma once

#include <initializer_list>

#include "player/input/front_panel.hpp"

namespace mote {

struct PanelRig {
  static constexpr Control up = key(SDL_SCANCODE_UP);
  static constexpr Control down = key(SDL_SCANCODE_DOWN);
  static constexpr Control left = key(SDL_SCANCODE_LEFT);
  static constexpr Control right = key(SDL_SCANCODE_RIGHT);
  static constexpr Control enter = key(SDL_SCANCODE_RETURN);
  static constexpr Control escape = key(SDL_SCANCODE_ESCAPE);
  static constexpr Control z = key(SDL_SCANCODE_Z);
  static constexpr Control q = key(SDL_SCANCODE_Q);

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
