// The pages of the system menu: their items, row by row, and where each lies on the screen.
#pragma once

#include <vector>

#include "core/pen.hpp"
#include "host/bindings.hpp"

namespace mote {

enum class MenuPage : uint8_t { closed, main, shelf, keys, pad, fault };

struct MenuItem {
  enum class Role : uint8_t {
    resume,
    restart,
    volume,
    controls,
    full_screen,
    carts,
    quit,
    shelf,
    tabs,
    slot,
    reset,
    back
  };

  Role role = Role::resume;
  Box area;
  Bindings::Place place;  // of a slot
};

using MenuRows = std::vector<std::vector<MenuItem>>;

inline constexpr Box main_panel{14, 11, 114, 117};
inline constexpr Box wide_panel{};
inline constexpr Box volume_bar{68, 54, 108, 60};
inline constexpr Box chosen_cartridge{28, 15, 100, 101};
inline constexpr Box fault_text{5, 19, 121, 103};
inline constexpr int line_pitch = 7;
inline constexpr int fault_lines_shown = fault_text.height() / line_pitch;

// The kind of control that one of the two pages of bindings is for.
constexpr Control::Kind kind_on(MenuPage page) {
  return page == MenuPage::pad ? Control::Kind::pad : Control::Kind::key;
}

MenuRows menu_rows(MenuPage page);

}  // namespace mote
