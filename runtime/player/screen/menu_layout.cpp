#include "player/screen/menu_layout.hpp"

namespace mote {
namespace {

using Role = MenuItem::Role;

MenuRows main_rows() {
  constexpr int height = 11;
  MenuRows rows;
  int top = main_panel.top + 17;
  for (const Role role : {Role::resume, Role::restart, Role::states, Role::volume, Role::controls, Role::full_screen,
                          Role::carts, Role::quit}) {
    rows.push_back({{role, {main_panel.left + 3, top, main_panel.right - 3, top + height}}});
    top += height;
  }
  return rows;
}

MenuRows state_rows() {
  MenuRows rows;
  for (int slot = 0; slot < state_slot_count; ++slot) {
    const int top = thumbnail_box(slot).bottom - 11;
    rows.push_back({{Role::save_state, {32, top, 61, top + 9}},
                    {Role::load_state, {63, top, 92, top + 9}},
                    {Role::load_older_state, {94, top, 123, top + 9}}});
  }
  rows.push_back({{Role::back, {34, 108, 94, 117}}});
  return rows;
}

MenuRows binding_rows(Control::Kind kind, bool shortcuts) {
  constexpr int height = 9;
  const int slots_left = shortcuts ? 47 : 29;
  constexpr int slots_right = 125;
  const size_t slot_count = Bindings::slot_count(kind);
  const int width = (slots_right - slots_left) / static_cast<int>(slot_count);
  MenuRows rows{{{Role::tabs, {3, 3, 125, 14}}}};
  int top = 16;
  const size_t end = shortcuts ? Action::count : button_names.size();
  for (size_t action = shortcuts ? button_names.size() : 0; action < end; ++action, top += height) {
    rows.emplace_back();
    for (size_t slot = 0; slot < slot_count; ++slot) {
      const int left = slots_left + static_cast<int>(slot) * width;
      rows.back().push_back({Role::slot, {left, top, left + width, top + height}, {Action(action), slot}});
    }
  }
  rows.push_back({{Role::back, {3, top + 2, 35, top + 11}},
                  {Role::reset, {37, top + 2, 78, top + 11}},
                  {Role::other_actions, {80, top + 2, 125, top + 11}}});
  return rows;
}

}  // namespace

MenuRows menu_rows(MenuPage page, bool shortcuts) {
  switch (page) {
    case MenuPage::main: return main_rows();
    case MenuPage::states: return state_rows();
    case MenuPage::shelf:
      return {{{Role::shelf, {1, chosen_cartridge.top, 127, chosen_cartridge.bottom}}},
              {{Role::back, {34, 108, 94, 117}}}};
    case MenuPage::keys:
    case MenuPage::pad: return binding_rows(kind_on(page), shortcuts);
    case MenuPage::fault: return {{{Role::restart, {3, 108, 63, 117}}, {Role::quit, {65, 108, 125, 117}}}};
    case MenuPage::closed: break;
  }
  return {};
}

}  // namespace mote
