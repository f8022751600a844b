// A prompt is a byte of text that names a button. The machine draws a blank key cap for it, the same for every player,
// and scan-out writes on the cap what this player really presses.
#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "core/input.hpp"

namespace mote {

// The ten buttons in the order of `Button`, and then the four directions together.
inline constexpr size_t prompt_count = 11;
inline constexpr char first_prompt_byte = 0x10;

// The prompt that this byte of text stands for, if any.
constexpr std::optional<size_t> prompt_of(char byte) {
  const auto prompt = static_cast<size_t>(byte - first_prompt_byte);
  return prompt < prompt_count ? std::optional(prompt) : std::nullopt;
}

// What source text calls it, as in "\[a]".
constexpr std::string_view prompt_name(size_t prompt) {
  return prompt < button_names.size() ? button_names[prompt] : "arrows";
}

// What to write on each cap, in UTF-8: ASCII, and the symbols ← ↑ → ↓ ␣ ↵ ⇥ ⇧ ⌫ ✕ ○ □ △. Scan-out shortens a label that
// is too wide.
using PromptLabels = std::array<std::string, prompt_count>;

// The console's own names for its buttons.
inline const PromptLabels& console_labels() {
  static const PromptLabels labels{"↑", "↓", "←", "→", "A", "B", "X", "Y", "Start", "Select", "D-pad"};
  return labels;
}

}  // namespace mote
