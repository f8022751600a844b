// Turns a browser's keys and pads into the machine's input, by the desktop's default bindings.
#pragma once

#include <array>
#include <string_view>
#include <vector>

#include "player/input/bindings.hpp"
#include "player/input/input_state.hpp"
#include "player/input/pad_state.hpp"

namespace mote {

// A pad in the Gamepad API's standard layout.
struct PadReading {
  uint32_t buttons = 0;  // a bit for each
  float stick_x = 0;
  float stick_y = 0;
  float right_stick_x = 0;
};

class PageControls {
 public:
  static constexpr size_t max_pads = 8;

  // A cart that reads text gets the keys that type, even those that would rewind.
  explicit PageControls(bool cart_reads_text) : cart_reads_text_(cart_reads_text) {}

  // `code` is a KeyboardEvent's.
  [[nodiscard]] bool uses_key(std::string_view code) const;
  void set_key(std::string_view code, bool down);
  // All pads control the same player.
  void set_pad(size_t index, const PadReading& reading);
  // What is held on a pad counts again once it has been let go.
  void release_all();

  [[nodiscard]] bool cart_reads_text() const { return cart_reads_text_; }
  [[nodiscard]] bool rewinding() const { return !rewinders_.empty(); }
  InputState& input() { return input_; }

 private:
  [[nodiscard]] std::optional<Action> action_for(Control control) const;
  void set(Control control, bool down);

  bool cart_reads_text_;
  InputState input_;
  std::array<PadState, max_pads> pads_;
  PadParts held_on_pads_;
  std::vector<Control> rewinders_;
};

}  // namespace mote
