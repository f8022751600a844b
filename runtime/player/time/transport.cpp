#include "player/time/transport.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace mote {

void Transport::press(Shortcut shortcut) {
  constexpr int slowest = 4;
  switch (shortcut) {
    case Shortcut::rewind:
      rewind_.tapped = true;
      rewound_ = 0;
      break;
    case Shortcut::fast: fast_.tapped = true; break;
    case Shortcut::step: step_.tapped = paused_ = true; break;
    case Shortcut::pause: paused_ = !paused_; break;
    case Shortcut::slow:
      slowness_ = slowness_ == slowest ? 1 : slowness_ * 2;
      slow_tick_ = 0;
      break;
    default: break;
  }
}

std::optional<Samples> Transport::tick() {
  rewind_.tick(panel_.holds(Shortcut::rewind));
  fast_.tick(panel_.holds(Shortcut::fast));
  step_.tick(panel_.holds(Shortcut::step));
  if (rewind_.ticks > 0) {
    return rewind();
  }
  if (fast_.ticks > 0) {
    for (int frame = 1; frame < fast_speed; ++frame) {
      play();
    }
    return tape_.hurried(play());
  }
  if (paused_) {
    return step_.repeats() ? std::optional(play()) : std::nullopt;
  }
  return slowness_ > 1 ? play_slowly() : play();
}

TimeSign Transport::sign() const {
  using Kind = TimeSign::Kind;
  if (rewind_.ticks > 0 && !session_.timeline().can_rewind()) {
    return {Kind::limit, "No further"};
  }
  if (fast_.ticks > 0 && rewind_.ticks == 0) {
    return {Kind::fast, fmt::format("x{}", fast_speed)};
  }
  if (paused_) {
    return {Kind::paused, std::to_string(session_.machine().frame)};
  }
  if (rewind_.ticks > 0) {
    const uint64_t seconds = rewound_ / frames_per_second;
    return {Kind::rewind, fmt::format("{}:{:02}", seconds / 60, seconds % 60)};
  }
  return slowness_ > 1 ? TimeSign{Kind::slow, fmt::format("1/{}", slowness_)} : TimeSign{};
}

std::optional<Samples> Transport::rewind() {
  panel_.next_frame({});  // what is tapped meanwhile is not for the game
  slow_tick_ = 0;
  if (!session_.timeline().can_rewind() || (paused_ && !rewind_.repeats())) {
    return std::nullopt;
  }
  const uint64_t frames = paused_ ? 1 : rewind_speed(rewind_.ticks);
  rewound_ += frames;
  return tape_.backwards(session_.rewind(frames));
}

Samples Transport::play_slowly() {
  const int part = std::exchange(slow_tick_, (slow_tick_ + 1) % slowness_);
  if (part == 0) {
    slow_sound_ = play();
  }
  return tape_.slowed(slow_sound_, part, slowness_);
}

}  // namespace mote
