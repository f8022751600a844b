#include "player/input/front_panel.hpp"

#include <algorithm>

namespace mote {
namespace {

bool among(const std::vector<Control>& controls, Control control) {
  return std::find(controls.begin(), controls.end(), control) != controls.end();
}

}  // namespace

void FrontPanel::press(Control control) {
  if (!attended_) {
    return;
  }
  held_.push_back(control);
  const Control meant = completes_menu_chord(control) ? menu_pad_part : control;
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
    if (const auto place = settings_.bindings(control.kind).find(control); place && place->action.is_button()) {
      input_.press(control, place->action.button());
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

std::string FrontPanel::key_for(Shortcut shortcut) const {
  for (const std::optional<Control>& control : settings_.key_bindings.slots[Action(shortcut).index]) {
    if (control && shortcut_for(*control)) {
      return control_label(*control);
    }
  }
  return {};
}

std::optional<Shortcut> FrontPanel::shortcut_for(Control control) const {
  const std::optional<Bindings::Place> place = settings_.bindings(control.kind).find(control);
  const bool is_text = cart_reads_text_ && types_text(control);
  return place && !place->action.is_button() && !is_text ? std::optional(place->action.shortcut()) : std::nullopt;
}

// Many pads have no Guide button, or the desktop takes it, so Back and Start together stand in for it.
bool FrontPanel::completes_menu_chord(Control control) const {
  constexpr Control back = pad(PadPart::back);
  constexpr Control start = pad(PadPart::start);
  return (control == back || control == start) && among(held_, back) && among(held_, start);
}

void FrontPanel::type_with(Control control) {
  typing_ = true;
  if (control == key(SDL_SCANCODE_BACKSPACE)) {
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
