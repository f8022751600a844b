// Turns queued sound into what a device asks for: at its rate and on its clock, with no pop when the sound runs out,
// comes back or changes volume. A device is waiting for it, so it never waits or allocates.
#pragma once

#include <span>

#include "player/sound/sample_queue.hpp"

namespace mote {

struct DeviceFormat {
  double rate = 0;  // samples a second
  size_t channels = 1;
  double burst_seconds = 0;  // how much it may ask for at once, if that is more than one call does
};

class Playback {
 public:
  Playback(SampleQueue& queue, const DeviceFormat& format);

  // `output` has its channels interleaved. `gain` is from 0 to 1.
  void fill(std::span<float> output, float gain);

 private:
  void follow_backlog(size_t output_samples);
  float next_sample(float gain);
  void interrupt();

  SampleQueue& queue_;
  DeviceFormat format_;
  double backlog_ = 0;    // in queued samples, smoothed
  double step_ = 1;       // queued samples to each output sample
  double phase_ = 0;      // from 0 to 1, between the second and third queued samples
  bool playing_ = false;  // otherwise it is waiting for the backlog to build up
  double delay_ = 0;      // the queued samples' worth of silence that is still to come before play starts
  float gain_ = 0;
  float last_ = 0;
  float tail_ = 0;  // where interrupted sound stood, dying away
};

}  // namespace mote
