#include "player/input/front_panel.hpp"

#include <algorithm>

namespace mote {
namespace {

bool among(const std::vector<Control>& controls, Control control) {
  return std::find(controls.begin(), controls.end(), control) != controls.end();
}

}  // namespace

bool FrontPanel::press_key(const KeyPress& pressed) {
  const Control control = key(pressed.key);
  typing_ = false;
  if (pressed.alt && is_enter(control)) {
    if (!pressed.repeat) {
      press(full_screen_key);
      release(full_screen_key);
    }
  } else if (is_for_system(pressed)) {
    return false;
  } else if (pressed.repeat) {
    repeat(control);
  } else {
    press(control);
  }
  return true;
}

void FrontPanel::press(Control control) {
  if (!attended_) {
    return;
  }
  held_.push_back(control);
  device_ = control.kind;
  const Control meant = completes_menu_chord(control) || as_pad(control) == menu_pad_part ? menu_pad_part : control;
  const std::optional<Shortcut> shortcut = shortcut_for(meant);
  typing_ = false;
  if (meant == full_screen_key) {
    settings_.full_screen = !settings_.full_screen;
  } else if (shortcut && (!menu_.is_open() || menu_.page() == MenuPage::fault)) {
    held_shortcuts_.emplace_back(control, *shortcut);
    shortcuts_.push_back(*shortcut);
  } else if (menu_.is_open()) {
    menu_.press(meant);
  } else if (meant == menu_key || meant == menu_pad_part) {
    release_game();
    menu_.open();
  } else {
    held_in_game_.push_back(control);
    if (const std::optional<Button> button = button_for(control)) {
      input_.press(control, *button);
    }
    type_with(control);
  }
}

void FrontPanel::release(Control control) {
  std::erase(held_, control);
  std::erase(held_in_game_, control);
  std::erase_if(held_shortcuts_, [&](const auto& held) { return held.first == control; });
  input_.release(control);
}

void FrontPanel::repeat(Control control) {
  typing_ = false;
  if (among(held_in_game_, control)) {
    type_with(control);
  }
}

void FrontPanel::type(std::string_view text) {
  if (typing_) {
    input_.type(text);
  }
}

void FrontPanel::enter_text(std::string_view text) {
  if (!paused()) {
    input_.type(text);
  }
}

void FrontPanel::point(Point pixel) {
  input_.point(pixel);
  if (attended_ && menu_.is_open()) {
    menu_.point(pixel);
  }
}

void FrontPanel::click(Point pixel, size_t button, bool down) {
  input_.point(pixel);
  if (!paused()) {
    input_.click(button, down);
  } else if (attended_ && down && button == 0) {
    menu_.click(pixel);
  }
}

void FrontPanel::set_pointer(Point pixel, std::array<bool, 2> buttons) {
  if (const Point before = std::exchange(pointer_, pixel); before.x != pixel.x || before.y != pixel.y) {
    point(pixel);
  }
  for (size_t button = 0; button < buttons.size(); ++button) {
    if (std::exchange(pointer_buttons_[button], buttons[button]) != buttons[button]) {
      click(pixel, button, buttons[button]);
    }
  }
}

void FrontPanel::set_attended(bool attended) {
  attended_ = attended;
  if (!attended) {
    held_.clear();
    release_game();
  }
}

void FrontPanel::show_fault(int line_count) {
  release_game();
  menu_.open_fault(line_count);
}

bool FrontPanel::holds(Shortcut shortcut) const {
  return std::any_of(held_shortcuts_.begin(), held_shortcuts_.end(),
                     [&](const auto& held) { return held.second == shortcut; });
}

std::string FrontPanel::label_for(Shortcut shortcut) const {
  for (const std::optional<Control>& control : bindings(device_).slots[Action(shortcut).index]) {
    if (control && device_ != Control::Kind::touch && shortcut_for(*control)) {
      return labels_.label(*control);
    }
  }
  return {};
}

// A modifier makes a command of another key, unless the player has bound it. And a function key that does nothing here
// may do something in a browser.
bool FrontPanel::is_for_system(const KeyPress& pressed) const {
  const Control control = key(pressed.key);
  const auto is_bound = [&](Control any) { return button_for(any) || shortcut_for(any); };
  const auto commands = [&](bool held, Key left, Key right) {
    return held && pressed.key != left && pressed.key != right && !is_bound(key(left)) && !is_bound(key(right));
  };
  const bool is_idle_function_key = pressed.key >= Key::f1 && pressed.key <= Key::f12 && !is_bound(control) &&
                                    !reserved(control) && !menu_.capturing();
  const bool moves_focus = pressed.key == Key::tab && (pressed.alt || (menu_.is_open() && !menu_.capturing()));
  return pressed.key == Key::none || is_idle_function_key || moves_focus ||
         commands(pressed.ctrl, Key::left_ctrl, Key::right_ctrl) ||
         commands(pressed.alt, Key::left_alt, Key::right_alt) || commands(pressed.gui, Key::left_gui, Key::right_gui);
}

// In a cart that reads text, Shift is for capitals, unless it is the key that the button's prompt names.
std::optional<Button> FrontPanel::button_for(Control control) const {
  const Bindings& bound = bindings(control.kind);
  const std::optional<Bindings::Place> place = bound.find(as_pad(control));
  if (!place || !place->action.is_button()) {
    return std::nullopt;
  }
  const bool is_shift = control == key(Key::left_shift) || control == key(Key::right_shift);
  const bool is_for_capitals = cart_reads_text_ && is_shift && bound.first(place->action) != control;
  return is_for_capitals ? std::nullopt : std::optional(place->action.button());
}

std::optional<Shortcut> FrontPanel::shortcut_for(Control control) const {
  const std::optional<Bindings::Place> place = bindings(control.kind).find(as_pad(control));
  if (!place || place->action.is_button() || (cart_reads_text_ && types_text(control))) {
    return std::nullopt;
  }
  return menu_.contents().features.has(place->action.shortcut()) ? std::optional(place->action.shortcut())
                                                                 : std::nullopt;
}

// Many pads have no Guide button, or the desktop takes it, so Back and Start together stand in for it.
bool FrontPanel::completes_menu_chord(Control control) const {
  const Control back{control.kind, pad(PadPart::back).code};
  const Control start{control.kind, pad(PadPart::start).code};
  return control.kind != Control::Kind::key && (control == back || control == start) && among(held_, back) &&
         among(held_, start);
}

void FrontPanel::type_with(Control control) {
  typing_ = true;
  if (control == key(Key::backspace)) {
    input_.type("\b");
  } else if (is_enter(control)) {
    input_.type("\n");
  }
}

void FrontPanel::release_game() {
  held_in_game_.clear();
  held_shortcuts_.clear();
  typing_ = false;
  input_.release_all();
}

}  // namespace mote
