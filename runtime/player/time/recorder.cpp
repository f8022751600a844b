#include "player/time/recorder.hpp"

namespace mote {

void Recorder::add_frame(const Input& input) {
  takes_.back().replay.add_frame(input);
  ++takes_.back().steps;
}

void Recorder::add_restart(const std::optional<SaveData>& save) {
  takes_.back().replay.add_restart(save);
  ++takes_.back().steps;
}

void Recorder::add_load(Replay replay) {
  if (takes_.size() == max_takes) {
    takes_.pop_front();
  }
  takes_.push_back({std::move(replay)});
}

bool Recorder::take_back(uint64_t steps) {
  for (; steps > takes_.back().steps; takes_.pop_back()) {
    if (takes_.size() == 1) {
      return false;
    }
    steps -= takes_.back().steps + 1;
  }
  takes_.back().replay.drop_last(steps);
  takes_.back().steps -= steps;
  return true;
}

}  // namespace mote
