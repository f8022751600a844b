// What the player has chosen in the system menu.
#pragma once

#include "player/input/bindings.hpp"

namespace mote {

struct Settings {
  static constexpr int max_volume = 10;

  int volume = 8;
  bool full_screen = false;
  Bindings key_bindings = Bindings::defaults(Control::Kind::key);
  Bindings pad_bindings = Bindings::defaults(Control::Kind::pad);

  bool operator==(const Settings&) const = default;
  Bindings& bindings(Control::Kind kind) { return kind == Control::Kind::key ? key_bindings : pad_bindings; }
  // The pad on a touch screen has its buttons' names on it, so it cannot be rebound.
  [[nodiscard]] const Bindings& bindings(Control::Kind kind) const {
    static const Bindings touch_bindings = Bindings::defaults(Control::Kind::pad);
    return kind == Control::Kind::key ? key_bindings : kind == Control::Kind::pad ? pad_bindings : touch_bindings;
  }
  // From 0 to 1, on a curve that makes the steps sound even.
  [[nodiscard]] float gain() const { return static_cast<float>(volume * volume) / (max_volume * max_volume); }
};

}  // namespace mote
