// A prompt is a byte of text that names a button. The machine draws a blank key cap for it, the same for every player,
// and scan-out writes on the cap what this player really presses.
#pragma once

#include <array>
#include <cstddef>
#include <string>

namespace mote {

// The ten buttons in the order of `Button`, and then the four directions together.
inline constexpr size_t prompt_count = 11;

// What to write on each cap, in UTF-8: ASCII, and the symbols ← ↑ → ↓ ␣ ↵ ⇥ ⇧ ⌫ ✕ ○ □ △. Scan-out shortens a label that
// is too wide.
using PromptLabels = std::array<std::string, prompt_count>;

// The console's own names for its buttons.
inline const PromptLabels& console_labels() {
  static const PromptLabels labels{"↑", "↓", "←", "→", "A", "B", "X", "Y", "Start", "Select", "D-pad"};
  return labels;
}

}  // namespace mote
