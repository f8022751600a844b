#include "desktop/sound/listening.hpp"

#include "desktop/sound/quiet_thread.hpp"
#include "desktop/sound/sound_device.hpp"
#include "player/pacer.hpp"

namespace mote {
namespace {

// Silence before the sound lets the device settle and its volume rise, and after it pushes out what is queued.
constexpr int frames_of_margin = 15;

bool feed_device(const std::function<bool(Samples&)>& next, float gain) {
  SampleQueue queue;
  const std::atomic<float> shared_gain = gain;
  const SoundDevice device(queue, shared_gain);
  Pacer pacer;
  pacer.start(clock_now());
  Samples samples{};
  int lead = frames_of_margin;
  int tail = frames_of_margin;
  while (tail > 0 && device.playing()) {
    std::this_thread::sleep_until(pacer.next_due());
    for (int due = pacer.take_due_frames(clock_now()); due > 0; --due) {
      if (--lead < 0 && !next(samples)) {
        --tail;
      }
      queue.push(samples);
    }
  }
  return tail <= 0;
}

}  // namespace

bool play_to_end(const std::function<bool(Samples&)>& next, float gain) {
  bool played = false;
  start_quiet_thread([&] { played = feed_device(next, gain); }).join();
  return played;
}

}  // namespace mote
