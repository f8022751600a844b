// The past of a run for a tool that runs its frames again: each frame's input, and the machine that it ran on.
#pragma once

#include <deque>
#include <optional>
#include <set>

#include "player/time/history.hpp"

namespace mote {

class FrameLog {
 public:
  // In bytes, as for a History.
  explicit FrameLog(size_t capacity = 4 * History::default_capacity) : capacity_(capacity) {}

  // Adds a frame that is about to run on `machine`. A `jump`, such as a restart, is a machine that the frame before did
  // not leave. `cycles_before` is about what that frame took.
  void add(const Machine& machine, const Input& input, bool jump, int64_t cycles_before);

  // Frames count from 0, and on through jumps.
  [[nodiscard]] uint64_t begin() const { return history_ ? history_->oldest() : 0; }
  [[nodiscard]] uint64_t end() const { return begin() + inputs_.size(); }
  [[nodiscard]] const Input& input(uint64_t frame) const { return inputs_[frame - begin()]; }

  // Makes a machine that the frame before has left into the one that `frame` runs on.
  void follow_jump(uint64_t frame, const VerifiedCart& cart, Machine& machine) const;
  // The machine that `frame` runs on. It stays valid until the next call.
  const Machine& machine_for(uint64_t frame, const VerifiedCart& cart);

 private:
  size_t capacity_;
  std::optional<History> history_;  // whose moment n is the machine that frame n runs on
  std::deque<Input> inputs_;        // from the first frame that is kept
  std::set<uint64_t> jumps_{0};
  Machine recent_;  // the last answer, since most steps stay in one frame
  std::optional<uint64_t> recent_frame_;
};

}  // namespace mote
