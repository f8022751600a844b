// One effect or tune on a beeper of its own, once through, with no cart running.
#pragma once

#include <vector>

#include "core/beeper.hpp"

namespace mote {

class Audition {
 public:
  explicit Audition(const Sound& sound);

  // Makes the next frame of sound. False, with silence, once the last note has died away.
  bool next(Samples& samples);

 private:
  std::vector<Sound> sounds_;
  Beeper beeper_;
  int32_t time_ = 0;
};

}  // namespace mote
