#include "player/input/control.hpp"

#include <SDL_keyboard.h>

#include <array>
#include <string_view>

namespace mote {
namespace {

constexpr std::array<std::string_view, static_cast<size_t>(PadPart::count)> pad_part_names{
    "A",        "B",  "X",    "Y",        "Back",       "Guide",      "Start",       "L3",       "R3",       "LB",
    "RB",       "Up", "Down", "Left",     "Right",      "Extra",      "Paddle 1",    "Paddle 2", "Paddle 3", "Paddle 4",
    "Touchpad", "LT", "RT",   "Stick up", "Stick down", "Stick left", "Stick right", "RS left",  "RS right"};

struct Abbreviation {
  std::string_view start;
  std::string_view shortened;
};

constexpr std::array<Abbreviation, 8> key_abbreviations{{{"Left ", "L"},
                                                         {"Right ", "R"},
                                                         {"Keypad Enter", "NumEnt"},
                                                         {"Keypad ", "Num"},
                                                         {"Page", "Pg"},
                                                         {"Return", "Enter"},
                                                         {"Backspace", "Bksp"},
                                                         {"CapsLock", "Caps"}}};

}  // namespace

std::string control_name(Control control) {
  if (control.kind == Control::Kind::pad) {
    return std::string(pad_part_names[static_cast<size_t>(control.code)]);
  }
  // SDL gives some keys no name, and a few the name of another.
  const char* name = SDL_GetScancodeName(static_cast<SDL_Scancode>(control.code));
  return SDL_GetScancodeFromName(name) == control.code ? name : "Key " + std::to_string(control.code);
}

std::optional<Control> find_control(Control::Kind kind, const std::string& name) {
  const bool is_key = kind == Control::Kind::key;
  const int end = is_key ? int{SDL_NUM_SCANCODES} : static_cast<int>(PadPart::count);
  for (int code = is_key ? SDL_SCANCODE_A : 0; code < end; ++code) {
    if (SDL_strcasecmp(control_name({kind, code}).c_str(), name.c_str()) == 0) {
      return Control{kind, code};
    }
  }
  return std::nullopt;
}

std::string control_label(Control control) {
  std::string name = control_name(control);
  if (control.kind == Control::Kind::pad) {
    return name;
  }
  const SDL_Keycode symbol = SDL_GetKeyFromScancode(static_cast<SDL_Scancode>(control.code));
  if (symbol == '-' || symbol == '.') {
    return symbol == '-' ? "Minus" : "Dot";  // one would pass for an empty slot, and the other is a single pixel
  }
  if (symbol > ' ' && symbol <= '~') {
    return SDL_GetKeyName(symbol);
  }
  for (const auto& [start, shortened] : key_abbreviations) {
    if (name.starts_with(start)) {
      return name.replace(0, start.size(), shortened);
    }
  }
  return name;
}

}  // namespace mote
