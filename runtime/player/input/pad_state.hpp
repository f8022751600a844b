// What is held on one pad, with its sticks and triggers read as buttons.
#pragma once

#include <bitset>

#include "player/input/control.hpp"

namespace mote {

using PadParts = std::bitset<static_cast<size_t>(PadPart::count)>;

class PadState {
 public:
  enum class Axis : uint8_t { stick_x, stick_y, right_stick_x, left_trigger, right_trigger };

  void set(PadPart part, bool down) { held_[static_cast<size_t>(part)] = down; }
  // From -1 to 1, growing to the right, downwards and as a trigger is pulled.
  void move(Axis axis, float position);
  [[nodiscard]] const PadParts& held() const { return held_; }

 private:
  [[nodiscard]] bool holds(PadPart part) const { return held_[static_cast<size_t>(part)]; }
  void read_stick();

  PadParts held_;
  float stick_x_ = 0;
  float stick_y_ = 0;
};

}  // namespace mote
