#include "tools/debug/frame_log.hpp"

#include <utility>

namespace mote {

void FrameLog::add(const Machine& machine, const Input& input, bool jump, int64_t cycles_before) {
  const uint64_t frame = end();
  if (!history_) {
    history_.emplace(machine, capacity_, UINT64_MAX);
  } else if (jump) {
    history_->add_jump(machine);
    jumps_.insert(frame);
  } else {
    history_->add_frame(machine, {.cycles = cycles_before});
  }
  inputs_.push_back(input);
  inputs_.erase(inputs_.begin(), inputs_.end() - static_cast<ptrdiff_t>(frame + 1 - begin()));
  jumps_.erase(jumps_.begin(), jumps_.lower_bound(begin()));
}

void FrameLog::follow_jump(uint64_t frame, const VerifiedCart& cart, Machine& machine) const {
  if (jumps_.contains(frame)) {
    history_->recall(cart, frame, machine);
  }
}

const Machine& FrameLog::machine_for(uint64_t frame, const VerifiedCart& cart) {
  if (std::exchange(recent_frame_, frame) != frame) {
    history_->recall(cart, frame, recent_);
  }
  return recent_;
}

}  // namespace mote
