#include "studio/debug/timeline.hpp"

#include <algorithm>

namespace mote {

void Timeline::add(const Machine& machine, const Input& input, bool jump) {
  if (jump || end() % spacing_ == 0) {
    copies_[end()] = {machine, jump};
    thin_out();
  }
  inputs_.push_back(input);
}

// Jumps get half the room at most, so that there is always some for the copies between them.
void Timeline::thin_out() {
  const auto is_jump = [](const auto& entry) { return entry.second.jump; };
  if (static_cast<size_t>(std::count_if(copies_.begin(), copies_.end(), is_jump)) > max_copies / 2) {
    copies_.erase(copies_.begin(), std::find_if(std::next(copies_.begin()), copies_.end(), is_jump));
  }
  while (copies_.size() > max_copies) {
    spacing_ *= 2;
    std::erase_if(copies_, [&](const auto& entry) { return !is_jump(entry) && entry.first % spacing_ != 0; });
  }
}

void Timeline::follow_jump(uint64_t frame, Machine& machine) const {
  if (const auto copy = copies_.find(frame); copy != copies_.end() && copy->second.jump) {
    machine = copy->second.machine;
  }
}

const Machine& Timeline::machine_for(uint64_t frame, const VerifiedCart& cart) {
  const auto& [copy_frame, copy] = *std::prev(copies_.upper_bound(frame));
  if (!recent_frame_ || *recent_frame_ < copy_frame || *recent_frame_ > frame) {
    recent_ = copy.machine;
    recent_frame_ = copy_frame;
  }
  for (; *recent_frame_ < frame; ++*recent_frame_) {
    run_frame(cart, recent_, input(*recent_frame_));
  }
  return recent_;
}

}  // namespace mote
