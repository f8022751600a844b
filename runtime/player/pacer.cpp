#include "player/pacer.hpp"

#include <algorithm>

namespace mote {

int Pacer::take_due_frames(Instant now) {
  if (now < due_) {
    return 0;
  }
  const auto owed = 1 + (now - due_) / frame_period;
  if (owed > max_catch_up) {
    due_ = now + frame_period;
    return max_catch_up;
  }
  due_ += owed * frame_period;
  return static_cast<int>(owed);
}

void Pacer::picture_shown(Instant now) {
  constexpr auto max_nudge = frame_period / 400;
  const bool in_step = std::chrono::abs(now - last_shown_ - frame_period) < frame_period / 20;
  // Without a real vsync, showing returns long before the next frame is due, and the clock alone rules.
  const bool held_until_due = std::chrono::abs(now - due_) < frame_period / 4;
  if (in_step && held_until_due) {
    due_ += std::clamp<std::chrono::nanoseconds>(now - due_, -max_nudge, max_nudge);
  }
  last_shown_ = now;
}

int Pacer::take_frames_at_refresh(Instant refresh) {
  if (refresh - last_shown_ > (max_catch_up - 1) * frame_period) {
    start(refresh);
  }
  picture_shown(refresh);
  // Looking ahead keeps a display's jitter from moving a frame to the next refresh.
  return take_due_frames(refresh + frame_period / 3);
}

}  // namespace mote
