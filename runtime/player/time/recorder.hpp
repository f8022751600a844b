// Keeps the replay of a run while time goes both ways. Its steps are History's: a frame, a restart or a loaded state.
#pragma once

#include <deque>

#include "formats/stored/replay.hpp"

namespace mote {

class Recorder {
 public:
  static constexpr size_t max_takes = 4;

  // `start` leads to the machine as it is now.
  explicit Recorder(Replay start) { takes_.push_back({std::move(start)}); }

  void add_frame(const Input& input);
  // `save` is what the cart starts with, when the frames before it might not have committed just that.
  void add_restart(const std::optional<SaveData>& save);
  // The step to a loaded state. `replay` leads there, and takes the place of all that was recorded.
  void add_load(Replay replay);

  // False when that goes back past the start. What is recorded then leads nowhere.
  [[nodiscard]] bool take_back(uint64_t steps);

  [[nodiscard]] const Replay& replay() const { return takes_.back().replay; }

 private:
  struct Take {
    Replay replay;
    uint64_t steps = 0;  // added since it was begun or loaded
  };

  std::deque<Take> takes_;  // all but the last were left for a loaded state
};

}  // namespace mote
