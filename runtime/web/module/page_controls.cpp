#include "web/module/page_controls.hpp"

namespace mote {
namespace {

// Besides the letters, the keys that the default bindings give to a button or to rewinding.
constexpr std::array<std::pair<std::string_view, SDL_Scancode>, 11> named_keys{{
    {"ArrowUp", SDL_SCANCODE_UP},
    {"ArrowDown", SDL_SCANCODE_DOWN},
    {"ArrowLeft", SDL_SCANCODE_LEFT},
    {"ArrowRight", SDL_SCANCODE_RIGHT},
    {"Space", SDL_SCANCODE_SPACE},
    {"Enter", SDL_SCANCODE_RETURN},
    {"NumpadEnter", SDL_SCANCODE_KP_ENTER},
    {"Tab", SDL_SCANCODE_TAB},
    {"ShiftRight", SDL_SCANCODE_RSHIFT},
    {"Backspace", SDL_SCANCODE_BACKSPACE},
    {"F2", SDL_SCANCODE_F2},
}};

constexpr std::array standard_pad_layout{PadPart::a,
                                         PadPart::b,
                                         PadPart::x,
                                         PadPart::y,
                                         PadPart::left_shoulder,
                                         PadPart::right_shoulder,
                                         PadPart::left_trigger,
                                         PadPart::right_trigger,
                                         PadPart::back,
                                         PadPart::start,
                                         PadPart::left_stick,
                                         PadPart::right_stick,
                                         PadPart::up,
                                         PadPart::down,
                                         PadPart::left,
                                         PadPart::right};

Control key_with_code(std::string_view code) {
  if (code.size() == 4 && code.starts_with("Key")) {
    return {Control::Kind::key, SDL_SCANCODE_A + code[3] - 'A'};
  }
  for (const auto& [name, scancode] : named_keys) {
    if (name == code) {
      return key(scancode);
    }
  }
  return key(SDL_SCANCODE_UNKNOWN);
}

}  // namespace

bool PageControls::uses_key(std::string_view code) const { return action_for(key_with_code(code)).has_value(); }

void PageControls::set_key(std::string_view code, bool down) { set(key_with_code(code), down); }

void PageControls::set_pad(size_t index, const PadReading& reading) {
  PadState& state = pads_[index % max_pads];
  for (size_t button = 0; button < standard_pad_layout.size(); ++button) {
    state.set(standard_pad_layout[button], (reading.buttons >> button & 1) != 0);
  }
  state.move(PadState::Axis::stick_x, reading.stick_x);
  state.move(PadState::Axis::stick_y, reading.stick_y);
  state.move(PadState::Axis::right_stick_x, reading.right_stick_x);

  PadParts held;
  for (const PadState& each : pads_) {
    held |= each.held();
  }
  for (size_t part = 0; part < held.size(); ++part) {
    if (held[part] != held_on_pads_[part]) {
      set(pad(static_cast<PadPart>(part)), held[part]);
    }
  }
  held_on_pads_ = held;
}

void PageControls::release_all() {
  input_.release_all();
  rewinders_.clear();
}

std::optional<Action> PageControls::action_for(Control control) const {
  const std::optional<Bindings::Place> place = Bindings::defaults(control.kind).find(control);
  const bool is_text = cart_reads_text_ && types_text(control);
  if (place && (place->action.is_button() || (place->action == Action(Shortcut::rewind) && !is_text))) {
    return place->action;
  }
  return std::nullopt;
}

void PageControls::set(Control control, bool down) {
  const std::optional<Action> action = action_for(control);
  if (!down) {
    input_.release(control);
    std::erase(rewinders_, control);
  } else if (action && action->is_button()) {
    input_.press(control, action->button());
  } else if (action) {
    rewinders_.push_back(control);
  }
}

}  // namespace mote
