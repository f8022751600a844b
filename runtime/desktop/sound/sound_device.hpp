// The system's default sound device, through PortAudio, playing from a queue for as long as this object lives.
#pragma once

#include <atomic>
#include <optional>
#include <span>

#include "player/sound/playback.hpp"

namespace mote {

class SoundDevice {
 public:
  // Looks for devices afresh, which takes a while. Finding none is no error: see `playing`.
  SoundDevice(SampleQueue& queue, const std::atomic<float>& gain);
  ~SoundDevice();
  SoundDevice(const SoundDevice&) = delete;
  SoundDevice& operator=(const SoundDevice&) = delete;

  // False when no device could be opened, and once it has gone away.
  [[nodiscard]] bool playing() const;

 private:
  bool open(SampleQueue& queue, int device, DeviceFormat format, double latency);
  void fill(float* output, size_t samples);

  const std::atomic<float>& gain_;
  std::atomic<bool> fading_out_ = false;
  bool initialized_ = false;
  void* stream_ = nullptr;
  size_t channels_ = 0;
  double latency_ = 0;  // seconds
  std::optional<Playback> playback_;
};

}  // namespace mote
