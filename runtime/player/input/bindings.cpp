#include "player/input/bindings.hpp"

namespace mote {

Bindings Bindings::defaults(Control::Kind kind) {
  if (kind == Control::Kind::key) {
    return {{{
        {key(SDL_SCANCODE_UP), key(SDL_SCANCODE_W)},
        {key(SDL_SCANCODE_DOWN), key(SDL_SCANCODE_S)},
        {key(SDL_SCANCODE_LEFT), key(SDL_SCANCODE_A)},
        {key(SDL_SCANCODE_RIGHT), key(SDL_SCANCODE_D)},
        {key(SDL_SCANCODE_Z), key(SDL_SCANCODE_J), key(SDL_SCANCODE_SPACE)},
        {key(SDL_SCANCODE_X), key(SDL_SCANCODE_K)},
        {key(SDL_SCANCODE_C), key(SDL_SCANCODE_U)},
        {key(SDL_SCANCODE_V), key(SDL_SCANCODE_I)},
        {key(SDL_SCANCODE_RETURN), key(SDL_SCANCODE_KP_ENTER)},
        {key(SDL_SCANCODE_TAB), key(SDL_SCANCODE_RSHIFT)},
        {key(SDL_SCANCODE_R), key(SDL_SCANCODE_BACKSPACE), key(SDL_SCANCODE_F2)},
        {key(SDL_SCANCODE_EQUALS), key(SDL_SCANCODE_F8)},
        {key(SDL_SCANCODE_MINUS), key(SDL_SCANCODE_F7)},
        {key(SDL_SCANCODE_P), key(SDL_SCANCODE_F3)},
        {key(SDL_SCANCODE_PERIOD), key(SDL_SCANCODE_F4)},
        {key(SDL_SCANCODE_F6)},
        {key(SDL_SCANCODE_F9)},
        {key(SDL_SCANCODE_F12)},
        {key(SDL_SCANCODE_F10)},
        {key(SDL_SCANCODE_F1)},
    }}};
  }
  return {{{
      {pad(PadPart::up), pad(PadPart::stick_up)},
      {pad(PadPart::down), pad(PadPart::stick_down)},
      {pad(PadPart::left), pad(PadPart::stick_left)},
      {pad(PadPart::right), pad(PadPart::stick_right)},
      {pad(PadPart::a), pad(PadPart::right_trigger)},
      {pad(PadPart::b), pad(PadPart::left_trigger)},
      {pad(PadPart::x), pad(PadPart::left_shoulder)},
      {pad(PadPart::y), pad(PadPart::right_shoulder)},
      {pad(PadPart::start)},
      {pad(PadPart::back)},
      {pad(PadPart::right_stick_left), pad(PadPart::right_stick)},
      {pad(PadPart::right_stick_right)},
  }}};
}

std::optional<Bindings::Place> Bindings::find(Control control) const {
  for (size_t action = 0; action < slots.size(); ++action) {
    for (size_t slot = 0; slot < slots[action].size(); ++slot) {
      if (slots[action][slot] == control) {
        return Place{Action(action), slot};
      }
    }
  }
  return std::nullopt;
}

void Bindings::free_from_shortcuts(Control control) {
  if (const std::optional<Place> place = find(control); place && !place->action.is_button()) {
    slots[place->action.index][place->slot].reset();
  }
}

std::optional<Button> Bindings::assign(Place place, std::optional<Control> control) {
  auto changed = slots;
  if (const std::optional<Place> taken = control ? find(*control) : std::nullopt) {
    changed[taken->action.index][taken->slot] = at(place);
  }
  changed[place.action.index][place.slot] = control;
  for (size_t button = 0; button < button_names.size(); ++button) {
    if (changed[button] == Slots{}) {
      return static_cast<Button>(button);
    }
  }
  slots = changed;
  return std::nullopt;
}

}  // namespace mote
