// Which keys, or which parts of a pad, press each of the console's buttons. A control presses one button at most, and
// no change leaves a button without a control.
#pragma once

#include <array>
#include <optional>

#include "core/input.hpp"
#include "host/control.hpp"

namespace mote {

struct Bindings {
  using Slots = std::array<std::optional<Control>, 3>;

  struct Place {
    Button button = Button::up;
    size_t slot = 0;
  };

  std::array<Slots, button_names.size()> slots;

  static Bindings defaults(Control::Kind kind);
  static constexpr size_t slot_count(Control::Kind kind) { return kind == Control::Kind::key ? 3 : 2; }

  bool operator==(const Bindings&) const = default;
  [[nodiscard]] const std::optional<Control>& at(Place place) const {
    return slots[static_cast<size_t>(place.button)][place.slot];
  }
  [[nodiscard]] std::optional<Place> find(Control control) const;

  // Puts a control in a slot, or empties it. A control that is in use changes places with what the slot held. If a
  // button would be left with nothing, nothing changes and the result is that button.
  std::optional<Button> assign(Place place, std::optional<Control> control);
};

}  // namespace mote
