#include "desktop/sound/listening.hpp"

#include "core/diagnostic.hpp"
#include "desktop/sound/sound_thread.hpp"
#include "player/pacer.hpp"

namespace mote {
namespace {

// Nothing has to be heard promptly, so the buffer starts at a size that will not have to grow in the middle of a sound.
constexpr std::chrono::milliseconds listening_latency{100};
// Silence before the sound lets the device settle and its volume rise, and after it pushes out what is queued. Only
// the frames in which the device took sound are counted.
constexpr int frames_of_margin = 6;

void refuse_if_troubled(SoundThread::Trouble trouble) {
  if (trouble != SoundThread::Trouble::none) {
    throw Refusal{{{.message = trouble == SoundThread::Trouble::no_device
                                   ? "there is no sound device"
                                   : "the sound device is not playing: its server has stalled or gone away",
                    .hint = "`--wav FILE` writes the sound to a file"}}};
  }
}

}  // namespace

void play_to_end(const std::function<bool(Samples&)>& next, float gain) {
  SoundThread thread(listening_latency);
  thread.set_gain(gain);
  Pacer pacer;
  pacer.start(clock_now());
  Samples samples{};
  thread.play(samples);
  int lead = frames_of_margin;
  int tail = frames_of_margin;
  while (tail > 0) {
    std::this_thread::sleep_until(pacer.next_due());
    for (int due = pacer.take_due_frames(clock_now()); due > 0; --due) {
      refuse_if_troubled(thread.trouble());
      const int progress = thread.device_has_advanced() ? 1 : 0;
      if (lead > 0) {
        lead -= progress;
      } else if (!next(samples)) {
        tail -= progress;
      }
      thread.play(samples);
    }
  }
}

}  // namespace mote
