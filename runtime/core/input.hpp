// Everything that the player gives the machine in one frame.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace mote {

enum class Button : uint8_t { up, down, left, right, a, b, x, y, start, select };

inline constexpr std::array<std::string_view, 10> button_names{"up", "down", "left", "right", "a",
                                                               "b",  "x",    "y",    "start", "select"};

constexpr uint16_t bit(Button button) { return static_cast<uint16_t>(1U << static_cast<unsigned>(button)); }

inline constexpr uint16_t all_buttons = (1U << button_names.size()) - 1;

struct Input {
  uint16_t buttons = 0;
  int16_t pointer_x = 0;  // in screen pixels; may lie off the screen
  int16_t pointer_y = 0;
  uint8_t pointer_buttons = 0;  // bit 0 is the main button, bit 1 the other
  uint8_t typed = 0;            // printable ASCII, '\b' or '\n'; 0 for none. Fast typing queues up in the host

  bool operator==(const Input&) const = default;
  static void transfer(auto& archive, auto& self) {
    archive(self.buttons, self.pointer_x, self.pointer_y, self.pointer_buttons, self.typed);
  }
};

}  // namespace mote
