// Plays queued sound from a thread of its own, so that its owner never waits for the sound system. The thread opens the
// device, opens it again after it is lost, and lets go of it during a long pause.
#pragma once

#include <chrono>
#include <cstdint>
#include <memory>
#include <span>
#include <thread>

namespace mote {

class SoundThread {
 public:
  enum class Trouble : uint8_t { none, no_device, device_stopped };

  // `least_latency` is how much sound a device holds, unless that proves too little.
  explicit SoundThread(std::chrono::milliseconds least_latency);
  // A thread that is stuck in the sound system is left behind.
  ~SoundThread();
  SoundThread(const SoundThread&) = delete;
  SoundThread& operator=(const SoundThread&) = delete;

  // As SampleQueue::push.
  void play(std::span<const int16_t> samples, std::span<const int16_t> forecast = {});
  void set_gain(float gain);
  // Whether the device has taken sound since the last call of `play`.
  [[nodiscard]] bool device_has_advanced() const;
  [[nodiscard]] Trouble trouble() const;

 private:
  class Worker;

  std::shared_ptr<Worker> worker_;  // shared with the thread, which may outlive this object
  std::thread thread_;
};

}  // namespace mote
