// Turns queued sound into what a device asks for: at its rate and on its clock, with no pop when the sound runs out,
// comes back or changes volume. It runs in the device's callback, so it never waits or allocates.
#pragma once

#include <span>

#include "host/sound/sample_queue.hpp"

namespace mote {

struct DeviceFormat {
  double rate = 0;  // samples a second
  size_t channels = 1;
  double buffer_seconds = 0;  // how much it may ask for in one burst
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
  double target_backlog_;  // in queued samples, as `backlog_` is
  double backlog_ = 0;     // smoothed
  double step_ = 1;        // queued samples to each output sample
  double phase_ = 0;       // from 0 to 1, between the second and third queued samples
  bool playing_ = false;   // otherwise it is waiting for the backlog to build up
  float gain_ = 0;
  float last_ = 0;
  float tail_ = 0;  // where interrupted sound stood, dying away
};

}  // namespace mote
