// The system menu and the fault screen, driven as a player drives them.
#include <doctest/doctest.h>

#include <random>

#include "player/panel_rig.hpp"
#include "player/storage/settings_text.hpp"

namespace mote {
namespace {

struct BindingRig : PanelRig {
  // Selects the first slot of a button's row.
  void select(MenuPage page, Button button) {
    tap({escape, down, down, down, down, enter});
    if (page == MenuPage::pad) {
      tap({right});
    }
    for (int row = 0; row <= static_cast<int>(button); ++row) {
      tap({down});
    }
  }
};

TEST_CASE_FIXTURE(PanelRig, "Esc, Guide, and Back with Start each open the menu and close it") {
  for (const Control opener : {escape, pad(PadPart::guide)}) {
    tap({opener});
    CHECK(panel.paused());
    tap({opener});
    CHECK_FALSE(panel.paused());
  }
  for (const bool opens : {true, false}) {
    panel.press(pad(PadPart::start));
    tap({pad(PadPart::back)});
    panel.release(pad(PadPart::start));
    CHECK(panel.paused() == opens);
  }
  CHECK(next_buttons() == 0);
}

TEST_CASE_FIXTURE(PanelRig, "the menu asks once for a restart, and for quitting") {
  tap({escape, down, enter});
  CHECK(panel.take_request() == Menu::Request::restart);
  CHECK(panel.take_request() == std::nullopt);
  CHECK_FALSE(panel.paused());
  tap({escape, key(Key::w), z});
  CHECK(panel.take_request() == Menu::Request::quit);
}

TEST_CASE_FIXTURE(PanelRig, "the shelf stops at both ends, and takes the keys and the pointer") {
  tap({escape, up, up, enter, left});
  REQUIRE(menu.page() == MenuPage::shelf);
  CHECK(menu.shelf_choice() == 0);
  for (int step = 0; step <= shelf_size; ++step) {
    tap({right});
  }
  CHECK(menu.shelf_choice() == shelf_size - 1);
  panel.click({chosen_cartridge.left - 10, 60}, 0, true);
  CHECK(menu.shelf_choice() == shelf_size - 2);
  tap({escape});
  CHECK(menu.selected().role == MenuItem::Role::carts);
  CHECK(panel.take_request() == std::nullopt);
  tap({enter});
  panel.click({64, 60}, 0, true);
  CHECK(panel.take_request() == Menu::Request::play_from_shelf);
  CHECK_FALSE(panel.paused());
}

TEST_CASE_FIXTURE(PanelRig, "the volume stops at silence and at full") {
  tap({escape, down, down, down, right, right, right});
  CHECK(settings.gain() == 1);
  for (int step = 0; step < 12; ++step) {
    tap({left});
  }
  CHECK(settings.gain() == 0);
}

TEST_CASE_FIXTURE(PanelRig, "F11 and the menu both switch full screen") {
  tap({key(Key::f11)});
  CHECK(settings.full_screen);
  tap({escape, up, up, up, enter});
  CHECK_FALSE(settings.full_screen);
}

TEST_CASE_FIXTURE(PanelRig, "the pointer works the menu, and its click does not reach the game") {
  tap({escape});
  const Box bar = volume_bar(menu.rows()[3][0].area);
  panel.click({bar.left + 9, bar.top}, 0, true);
  CHECK(settings.volume == 3);
  const Box resume = menu.rows()[0][0].area;
  panel.click({resume.left, resume.top}, 0, true);
  CHECK_FALSE(panel.paused());
  CHECK(next_frame().pointer_buttons == 0);
}

TEST_CASE_FIXTURE(BindingRig, "a new key takes the place of the old, until the defaults come back") {
  select(MenuPage::keys, Button::a);
  tap({enter, q, escape, escape, z});
  CHECK(next_buttons() == 0);
  tap({q});
  CHECK(next_buttons() == bit(Button::a));
  select(MenuPage::keys, Button::select);
  tap({down, right, enter});
  CHECK(settings == Settings{});
}

TEST_CASE_FIXTURE(BindingRig, "a pad button that is in use changes places with the old one") {
  select(MenuPage::pad, Button::a);
  tap({pad(PadPart::a), pad(PadPart::b)});
  CHECK(settings.pad_bindings.at({Button::a, 0}) == pad(PadPart::b));
  CHECK(settings.pad_bindings.at({Button::b, 0}) == pad(PadPart::a));
  CHECK(menu.remark() == "Swapped with \"b\"");
}

TEST_CASE_FIXTURE(BindingRig, "a button's last control can be neither cleared nor taken") {
  select(MenuPage::pad, Button::start);
  tap({key(Key::forward_delete)});
  CHECK(menu.remark() == "That is the last for \"start\"");
  tap({right, enter, pad(PadPart::back)});
  CHECK(menu.remark() == "That is the last for \"select\"");
  CHECK(settings == Settings{});
}

TEST_CASE_FIXTURE(BindingRig, "waiting for a key ends with Esc or with any pad button") {
  select(MenuPage::keys, Button::a);
  for (const Control canceller : {escape, pad(PadPart::b)}) {
    tap({enter});
    REQUIRE(menu.capturing());
    tap({canceller});
    CHECK_FALSE(menu.capturing());
    CHECK(menu.page() == MenuPage::keys);
  }
  CHECK(settings == Settings{});
}

TEST_CASE_FIXTURE(BindingRig, "no run of presses locks the player out or makes settings that cannot be read back") {
  std::mt19937 random(7);
  const std::array steering{up, down, down, left, right, enter, enter, enter, key(Key::forward_delete)};
  for (int round = 0; round < 40; ++round) {
    select(round % 2 == 0 ? MenuPage::keys : MenuPage::pad, Button::a);
    for (int press = 0; press < 200; ++press) {
      const auto any_key = key(static_cast<Key>(key(Key::a).code + random() % 100));
      const auto any_part = pad(static_cast<PadPart>(random() % static_cast<size_t>(PadPart::count)));
      tap({menu.capturing() ? (menu.page() == MenuPage::pad ? any_part : any_key)
                            : steering[random() % steering.size()]});
    }
    CHECK(parse_settings("settings.toml", format_settings(settings)) == settings);
    for (int press = 0; press < 3 && panel.paused(); ++press) {
      tap({escape});
    }
    REQUIRE_FALSE(panel.paused());
  }
  CHECK(settings != Settings{});
  for (const MenuPage page : {MenuPage::keys, MenuPage::pad}) {
    select(page, Button::select);
    tap({down, right, enter, escape, escape});
  }
  CHECK(settings.key_bindings == Settings{}.key_bindings);
  CHECK(settings.pad_bindings == Settings{}.pad_bindings);
}

TEST_CASE_FIXTURE(PanelRig, "the fault screen outlasts hammered buttons, and offers restart and quit") {
  panel.show_fault(1);
  tap({z, key(Key::space), pad(PadPart::a), escape});
  CHECK(menu.page() == MenuPage::fault);
  CHECK(panel.take_request() == std::nullopt);
  tap({pad(PadPart::start)});
  CHECK(panel.take_request() == Menu::Request::quit);
  tap({left, enter});
  CHECK(panel.take_request() == Menu::Request::restart);
  CHECK_FALSE(panel.paused());
}

TEST_CASE_FIXTURE(PanelRig, "a long fault report scrolls as far as its last line") {
  panel.show_fault(fault_lines_shown + 7);
  tap({down, down, down});
  CHECK(menu.scroll() == 7);
  tap({up, up, up});
  CHECK(menu.scroll() == 0);
}

}  // namespace
}  // namespace mote
