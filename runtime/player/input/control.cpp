#include "player/input/control.hpp"

#include <strings.h>

#include <array>
#include <string_view>

namespace mote {

std::string control_name(Control control) {
  constexpr std::array<std::string_view, static_cast<size_t>(PadPart::count)> pad_part_names{
      "A",          "B",          "X",           "Y",        "Back",     "Guide", "Start", "L3",
      "R3",         "LB",         "RB",          "Up",       "Down",     "Left",  "Right", "Extra",
      "Paddle 1",   "Paddle 2",   "Paddle 3",    "Paddle 4", "Touchpad", "LT",    "RT",    "Stick up",
      "Stick down", "Stick left", "Stick right", "RS left",  "RS right"};
  return control.kind == Control::Kind::key ? key_name(static_cast<Key>(control.code))
                                            : std::string(pad_part_names[control.code]);
}

std::optional<Control> find_control(Control::Kind kind, const std::string& name) {
  const bool is_key = kind == Control::Kind::key;
  const int end = is_key ? key(Key::end).code : pad(PadPart::count).code;
  for (int code = is_key ? key(Key::a).code : 0; code < end; ++code) {
    if (strcasecmp(control_name({kind, code}).c_str(), name.c_str()) == 0) {
      return Control{kind, code};
    }
  }
  return std::nullopt;
}

}  // namespace mote
