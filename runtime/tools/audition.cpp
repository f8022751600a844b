#include "tools/audition.hpp"

namespace mote {

// A tune that is played as an effect has every voice to itself, and does not loop.
Audition::Audition(const Sound& sound) : sounds_{sound} { start_effect(beeper_, sounds_, 1); }

bool Audition::next(Samples& samples) {
  const bool goes_on = time_ < sounds_[0].length || !at_rest(beeper_);
  render_frame(beeper_, sounds_, samples);
  time_ += samples_per_frame;
  return goes_on;
}

}  // namespace mote
