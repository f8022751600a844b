// The past of a run: the input of every frame, and a few copies of the machine from which any frame can be run again.
#pragma once

#include <map>
#include <vector>

#include "core/machine.hpp"

namespace mote {

class Timeline {
 public:
  // The copies spread out as the run grows. The oldest frames are lost only when more than half of them are jumps.
  static constexpr size_t max_copies = 64;

  // Adds a frame that is about to run on `machine`. A `jump`, such as a restart, is a machine that the frame before did
  // not leave. The first frame is one.
  void add(const Machine& machine, const Input& input, bool jump);

  // Frames count from 0, and on through jumps.
  [[nodiscard]] uint64_t begin() const { return copies_.empty() ? 0 : copies_.begin()->first; }
  [[nodiscard]] uint64_t end() const { return inputs_.size(); }
  [[nodiscard]] const Input& input(uint64_t frame) const { return inputs_[frame]; }

  // Makes a machine that the frame before has left into the one that `frame` runs on.
  void follow_jump(uint64_t frame, Machine& machine) const;
  // The machine that `frame` runs on. It stays valid until the next call.
  const Machine& machine_for(uint64_t frame, const VerifiedCart& cart);

 private:
  struct Copy {
    Machine machine;
    bool jump = false;
  };

  void thin_out();

  std::vector<Input> inputs_;
  std::map<uint64_t, Copy> copies_;
  uint64_t spacing_ = 16;
  Machine recent_;  // the last answer, since the next question is often of the same frame or a little later
  std::optional<uint64_t> recent_frame_;
};

}  // namespace mote
