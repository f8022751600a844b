// Decides when the machine's frames run: 60 a second by the clock, whatever the display does.
#pragma once

#include <chrono>

#include "core/machine.hpp"

namespace mote {

using Instant = std::chrono::steady_clock::time_point;

inline Instant clock_now() { return std::chrono::steady_clock::now(); }

inline constexpr std::chrono::nanoseconds frame_period{1'000'000'000 / frames_per_second};

class Pacer {
 public:
  static constexpr int max_catch_up = 4;  // frames; what a longer stall missed is given up

  // The next frame is due at `now`, and none is owed.
  void start(Instant now) { due_ = now; }
  [[nodiscard]] Instant next_due() const { return due_; }

  // How many frames to run now.
  int take_due_frames(Instant now);

  // Takes the time at which showing a picture returned. A display that is seen to hold us to very nearly 60 Hz is
  // followed, by a quarter of a percent at most, so that each of its refreshes gets exactly one frame.
  void picture_shown(Instant now);

  // For a front end that is called at each refresh of the display: both of those, and no frame is owed after a gap.
  int take_frames_at_refresh(Instant refresh);

 private:
  Instant due_;
  Instant last_shown_;
};

}  // namespace mote
