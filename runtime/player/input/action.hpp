// What a key or a part of a pad can be bound to: one of the machine's buttons, or one of the console's shortcuts.
#pragma once

#include <optional>

#include "core/input.hpp"

namespace mote {

enum class Shortcut : uint8_t { rewind, fast, slow, pause, step, save, load, screenshot, gif, inspect };

inline constexpr std::array<std::string_view, 10> shortcut_names{"rewind", "fast", "slow",       "pause", "step",
                                                                 "save",   "load", "screenshot", "gif",   "inspect"};

struct Action {
  static constexpr size_t count = button_names.size() + shortcut_names.size();

  constexpr Action(Button button) : index(static_cast<size_t>(button)) {}
  constexpr Action(Shortcut shortcut) : index(button_names.size() + static_cast<size_t>(shortcut)) {}
  constexpr explicit Action(size_t number) : index(number) {}

  bool operator==(const Action&) const = default;
  [[nodiscard]] constexpr bool is_button() const { return index < button_names.size(); }
  [[nodiscard]] constexpr Button button() const { return static_cast<Button>(index); }
  [[nodiscard]] constexpr Shortcut shortcut() const { return static_cast<Shortcut>(index - button_names.size()); }
  [[nodiscard]] constexpr std::string_view name() const {
    return is_button() ? button_names[index] : shortcut_names[index - button_names.size()];
  }

  size_t index;  // the buttons come first
};

}  // namespace mote
