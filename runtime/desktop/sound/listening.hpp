// Plays one piece of sound through the speakers, with no window, and waits for its end.
#pragma once

#include <functional>

#include "core/oscillator.hpp"

namespace mote {

// `next` makes a frame of sound, and gives false and silence from the end on. This throws a Refusal if there is no
// sound device, or if the device stops playing.
void play_to_end(const std::function<bool(Samples&)>& next, float gain);

}  // namespace mote
