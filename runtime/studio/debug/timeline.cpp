#include "studio/debug/timeline.hpp"

#include <utility>

namespace mote {

void Timeline::add(const Machine& machine, const Input& input, bool jump, int64_t cycles_before) {
  if (!history_) {
    history_.emplace(machine, capacity);
  } else if (jump) {
    history_->add_jump(machine);
    jumps_.insert(end());
  } else {
    history_->add_frame(machine, {.cycles = cycles_before});
  }
  inputs_.push_back(input);
}

void Timeline::follow_jump(uint64_t frame, const VerifiedCart& cart, Machine& machine) const {
  if (jumps_.contains(frame)) {
    history_->recall(cart, frame, machine);
  }
}

const Machine& Timeline::machine_for(uint64_t frame, const VerifiedCart& cart) {
  if (std::exchange(recent_frame_, frame) != frame) {
    history_->recall(cart, frame, recent_);
  }
  return recent_;
}

}  // namespace mote
