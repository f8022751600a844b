// Plays a game's sound with little delay on whatever device there is, and says once if there is none.
#pragma once

#include <cstdint>
#include <functional>
#include <span>

#include "core/diagnostic.hpp"
#include "desktop/sound/sound_thread.hpp"

namespace mote {

class Speaker {
 public:
  explicit Speaker(std::function<void(const Diagnostic&)> warn);
  ~Speaker();
  Speaker(const Speaker&) = delete;
  Speaker& operator=(const Speaker&) = delete;

  // As SampleQueue::push.
  void play(std::span<const int16_t> samples, std::span<const int16_t> forecast = {});
  void set_gain(float gain);
  // The first time that this is so, the speaker says it through `warn`.
  [[nodiscard]] bool lacks_device() const;

 private:
  void report_lack_once();

  std::function<void(const Diagnostic&)> warn_;
  SoundThread thread_;
  bool reported_ = false;
};

}  // namespace mote
