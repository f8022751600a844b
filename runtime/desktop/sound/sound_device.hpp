// The system's default sound device, through PortAudio. Its owner feeds it from a queue, and it grows its buffer if the
// buffer keeps running empty. Any call may block for as long as a sound server is stalled.
//
// It writes to the stream and has no callback. When PipeWire goes away, the thread that PortAudio 19.6 runs callbacks
// on can enter an endless loop that fills standard error, and that nothing can stop.
#pragma once

#include <chrono>
#include <memory>
#include <optional>
#include <vector>

#include "desktop/sound/sound_system.hpp"
#include "player/sound/playback.hpp"

namespace mote {

class SoundDevice {
 public:
  enum class Progress : uint8_t { took_sound, full, lost };

  // `latency` is how much sound the device should hold at first.
  SoundDevice(const SoundSystem& system, SampleQueue& queue, std::chrono::milliseconds latency);

  [[nodiscard]] bool is_open() const { return stream_ != nullptr; }
  [[nodiscard]] std::chrono::milliseconds latency() const { return latency_; }

  // Sleeps for a few milliseconds, and then gives the device as much as it has room for. A device that has failed, or
  // that has stayed full for seconds, is lost and no longer open.
  Progress feed(float gain);
  // Lets what the device holds be heard and fades out, so that closing makes no pop.
  void fade_out();

 private:
  struct StreamCloser {
    void operator()(void* stream) const;
  };

  void open();
  bool open_as(DeviceFormat format);
  [[nodiscard]] double latency_seconds() const { return std::chrono::duration<double>(latency_).count(); }
  void note_underflow();

  int index_;  // in PortAudio's list
  SampleQueue& queue_;
  std::chrono::milliseconds latency_;
  std::unique_ptr<void, StreamCloser> stream_;
  DeviceFormat format_;
  std::optional<Playback> playback_;
  std::vector<float> block_;
  // These times count the sleeps and not the clock, so that a suspended program does not blame the device.
  std::chrono::milliseconds time_full_{0};
  std::chrono::milliseconds time_since_underflow_{0};
  int recent_underflows_ = 0;
};

}  // namespace mote
