// Plays sound on whatever device there is. A thread of its own opens the device, opens it again after it has gone
// away, and lets go of it during a long pause, so that no frame ever waits for the sound system.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <thread>

#include "core/diagnostic.hpp"

namespace mote {

class Speaker {
 public:
  explicit Speaker(std::function<void(const Diagnostic&)> warn);
  ~Speaker();
  Speaker(const Speaker&) = delete;
  Speaker& operator=(const Speaker&) = delete;

  // As SampleQueue::push.
  void play(std::span<const int16_t> samples, std::span<const int16_t> forecast = {});
  // A sound by which to judge the volume.
  void play_blip();
  void set_gain(float gain);
  // The first time that this is so, the speaker says it through `warn`.
  [[nodiscard]] bool lacks_device() const;

 private:
  class Keeper;

  void report_lack_once();

  std::function<void(const Diagnostic&)> warn_;
  std::shared_ptr<Keeper> keeper_;  // shared with the thread, which is left behind if the sound system hangs
  std::thread thread_;
  bool reported_ = false;
};

}  // namespace mote
