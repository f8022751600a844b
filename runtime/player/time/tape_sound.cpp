#include "player/time/tape_sound.hpp"

#include <algorithm>

namespace mote {

Samples TapeSound::backwards(const Samples& frame) {
  Samples reversed;
  std::reverse_copy(frame.begin(), frame.end(), reversed.begin());
  return hurried(reversed);
}

Samples TapeSound::slowed(const Samples& frame, int part, int parts) {
  constexpr int lag = 6;  // in samples: a low-pass filter at about 1.3 kHz
  Samples sound;
  for (int index = 0; index < samples_per_frame; ++index) {
    // The level has 8 bits of fraction, so that it settles at silence.
    const int32_t goal = frame[(part * samples_per_frame + index) / parts] * 160;
    level_ += (goal - level_) / lag;
    sound[index] = static_cast<int16_t>(level_ / 256);
  }
  return sound;
}

}  // namespace mote
