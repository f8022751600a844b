// The pages of the system menu: their items, row by row, and where each lies on the screen.
#pragma once

#include <vector>

#include "core/pen.hpp"
#include "player/features.hpp"
#include "player/input/bindings.hpp"

namespace mote {

enum class MenuPage : uint8_t { closed, main, states, saves, shelf, keys, pad, fault };

struct MenuItem {
  enum class Role : uint8_t {
    resume,
    restart,
    states,
    saves,
    volume,
    controls,
    full_screen,
    carts,
    quit,
    shelf,
    save_state,
    load_state,
    load_older_state,
    earlier_save,
    export_save,
    import_save,
    tabs,
    slot,
    reset,
    other_actions,
    back
  };

  Role role = Role::resume;
  Box area;
  Bindings::Place place;  // of a slot
};

using MenuRows = std::vector<std::vector<MenuItem>>;

// What the pages have to offer.
struct MenuContents {
  Features features;
  bool cart_saves = false;
  int earlier_saves = 0;
  int shelf_size = 0;
};

inline constexpr Box wide_panel{};
inline constexpr Box chosen_cartridge{28, 15, 100, 101};
inline constexpr Box fault_text{5, 19, 121, 103};
inline constexpr int line_pitch = 7;
inline constexpr int fault_lines_shown = fault_text.height() / line_pitch;

inline constexpr int state_slot_count = 4;

// The panel around the rows of the main page.
inline Box main_panel(const MenuRows& rows, bool has_hint) {
  return {14, rows.front()[0].area.top - 17, 114, rows.back()[0].area.bottom + (has_hint ? 15 : 3)};
}
constexpr Box volume_bar(const Box& row) { return {68, row.top + 2, 108, row.top + 8}; }
constexpr Box thumbnail_box(int slot) { return {4, 4 + slot * 26, 28, 28 + slot * 26}; }

// The kind of control that one of the two pages of bindings is for.
constexpr Control::Kind kind_on(MenuPage page) {
  return page == MenuPage::pad ? Control::Kind::pad : Control::Kind::key;
}

// A page of bindings has either the buttons or the shortcuts.
MenuRows menu_rows(MenuPage page, const MenuContents& contents, bool shortcuts);

}  // namespace mote
