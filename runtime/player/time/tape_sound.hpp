// What frames sound like when they are played backwards, fast or slowly: quieter and muffled, so that the joins between
// frames that were not neighbours do not click. Each call gives one frame's worth.
#pragma once

#include "core/oscillator.hpp"

namespace mote {

class TapeSound {
 public:
  Samples backwards(const Samples& frame);
  // One frame stands for those that were passed over, so the pitch stays as it is.
  Samples hurried(const Samples& frame) { return slowed(frame, 0, 1); }
  // One of the equal parts of a frame, stretched, which lowers its pitch.
  Samples slowed(const Samples& frame, int part, int parts);

 private:
  int32_t level_ = 0;
};

}  // namespace mote
