#include "player/input/pad_state.hpp"

#include <cmath>

namespace mote {
namespace {

// It takes more to press than to keep pressed, so that a trembling thumb does not chatter.
struct Threshold {
  float press;
  float keep;

  [[nodiscard]] bool passed(float value, bool held) const { return value > (held ? keep : press); }
};

constexpr Threshold dead_zone{0.35F, 0.25F};
constexpr Threshold deliberate{0.7F, 0.5F};  // a thumb that brushes the right stick must not rewind the game
// The sine of the stick's angle from an axis. Around 22.5 degrees, it gives the eight directions equal shares.
constexpr Threshold lean{0.42F, 0.34F};

}  // namespace

void PadState::move(Axis axis, float position) {
  if (axis == Axis::stick_x || axis == Axis::stick_y) {
    (axis == Axis::stick_x ? stick_x_ : stick_y_) = position;
    read_stick();
  } else if (axis == Axis::right_stick_x) {
    set(PadPart::right_stick_left, deliberate.passed(-position, holds(PadPart::right_stick_left)));
    set(PadPart::right_stick_right, deliberate.passed(position, holds(PadPart::right_stick_right)));
  } else {
    const PadPart trigger = axis == Axis::left_trigger ? PadPart::left_trigger : PadPart::right_trigger;
    set(trigger, dead_zone.passed(position, holds(trigger)));
  }
}

void PadState::read_stick() {
  const float reach = std::hypot(stick_x_, stick_y_);
  const bool was_pushed = holds(PadPart::stick_up) || holds(PadPart::stick_down) || holds(PadPart::stick_left) ||
                          holds(PadPart::stick_right);
  const bool pushed = dead_zone.passed(reach, was_pushed);
  const auto read = [&](PadPart part, float along) { set(part, pushed && lean.passed(along / reach, holds(part))); };
  read(PadPart::stick_up, -stick_y_);
  read(PadPart::stick_down, stick_y_);
  read(PadPart::stick_left, -stick_x_);
  read(PadPart::stick_right, stick_x_);
}

}  // namespace mote
