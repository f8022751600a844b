#include "host/menu_layout.hpp"

namespace mote {
namespace {

using Role = MenuItem::Role;

MenuRows main_rows() {
  constexpr int height = 11;
  MenuRows rows;
  int top = main_panel.top + 18;
  for (const Role role :
       {Role::resume, Role::restart, Role::volume, Role::controls, Role::full_screen, Role::carts, Role::quit}) {
    rows.push_back({{role, {main_panel.left + 3, top, main_panel.right - 3, top + height}}});
    top += height + 1;
  }
  return rows;
}

MenuRows binding_rows(Control::Kind kind) {
  constexpr int height = 9;
  constexpr int slots_left = 29;
  constexpr int slots_right = 125;
  const size_t slot_count = Bindings::slot_count(kind);
  const int width = (slots_right - slots_left) / static_cast<int>(slot_count);
  MenuRows rows{{{Role::tabs, {3, 3, 125, 14}}}};
  int top = 16;
  for (size_t button = 0; button < button_names.size(); ++button, top += height) {
    rows.emplace_back();
    for (size_t slot = 0; slot < slot_count; ++slot) {
      const int left = slots_left + static_cast<int>(slot) * width;
      rows.back().push_back({Role::slot, {left, top, left + width, top + height}, {static_cast<Button>(button), slot}});
    }
  }
  rows.push_back({{Role::back, {3, top + 2, 63, top + 11}}, {Role::reset, {65, top + 2, 125, top + 11}}});
  return rows;
}

}  // namespace

MenuRows menu_rows(MenuPage page) {
  switch (page) {
    case MenuPage::main: return main_rows();
    case MenuPage::shelf:
      return {{{Role::shelf, {1, chosen_cartridge.top, 127, chosen_cartridge.bottom}}},
              {{Role::back, {34, 108, 94, 117}}}};
    case MenuPage::keys:
    case MenuPage::pad: return binding_rows(kind_on(page));
    case MenuPage::fault: return {{{Role::restart, {3, 108, 63, 117}}, {Role::quit, {65, 108, 125, 117}}}};
    case MenuPage::closed: break;
  }
  return {};
}

}  // namespace mote
