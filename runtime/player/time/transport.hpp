// Moves a session through time as the player asks: forwards, backwards, fast, slowly, or a frame at a time.
#pragma once

#include <optional>

#include "player/input/front_panel.hpp"
#include "player/screen/time_sign.hpp"
#include "player/session.hpp"
#include "player/time/tape_sound.hpp"

namespace mote {

class Transport {
 public:
  static constexpr int fast_speed = 4;
  static constexpr int step_repeat_delay = 20;  // ticks for which a held key moves a paused game by just one frame

  Transport(Session& session, FrontPanel& panel) : session_(session), panel_(panel) {}

  // It takes no notice of shortcuts that are not about time.
  void press(Shortcut shortcut);

  // Does what a sixtieth of a second calls for, and gives its sound; nothing when time stands still.
  std::optional<Samples> tick();

  // Whether ticks will do nothing until the player presses something.
  [[nodiscard]] bool stands_still() const { return paused_ && rewind_.idle() && fast_.idle() && step_.idle(); }
  [[nodiscard]] TimeSign sign() const;

 private:
  // Counts the ticks for which a shortcut has been down. The shortest tap lasts for one.
  struct Hold {
    bool tapped = false;
    int ticks = 0;

    void tick(bool down) { ticks = std::exchange(tapped, false) ? 1 : down ? ticks + 1 : 0; }
    [[nodiscard]] bool idle() const { return !tapped && ticks == 0; }
    [[nodiscard]] bool repeats() const { return ticks == 1 || ticks > step_repeat_delay; }
  };

  std::optional<Samples> rewind();
  Samples play_slowly();
  Samples play() { return session_.step(panel_.next_frame(session_.machine().input)).samples; }

  Session& session_;
  FrontPanel& panel_;
  TapeSound tape_;
  Hold rewind_;
  Hold fast_;
  Hold step_;
  bool paused_ = false;
  uint64_t rewound_ = 0;  // frames, in this hold
  int slowness_ = 1;      // ticks to a frame
  int slow_tick_ = 0;
  Samples slow_sound_{};
};

}  // namespace mote
