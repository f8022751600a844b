#include "desktop/sound/speaker.hpp"

#include <condition_variable>
#include <mutex>

#include "core/diagnostic.hpp"
#include "core/sound.hpp"
#include "desktop/sound/quiet_thread.hpp"
#include "desktop/sound/sound_device.hpp"

namespace mote {

// Keeps a device open while there is sound to play. The mutex is never held during a call to the sound system.
class Speaker::Keeper {
 public:
  SampleQueue queue;
  std::atomic<float> gain = 0;
  std::atomic<bool> lacks_device = false;

  void run() {
    std::chrono::seconds retry = first_retry;
    do {
      lacks_device = !play_until_idle();
      if (lacks_device) {
        wait(retry, closing_);
      }
      retry = lacks_device ? std::min(2 * retry, longest_retry) : first_retry;
    } while (wait_for_sound());
    raise(finished_);
  }

  void note_sound() {
    if (!sounded_) {
      raise(sounded_);
    }
  }

  // False if the thread does not end in time.
  bool close() {
    raise(closing_);
    return wait(patience, finished_);
  }

 private:
  static constexpr std::chrono::milliseconds check_interval{250};
  static constexpr std::chrono::seconds idle_limit{2};
  static constexpr std::chrono::seconds first_retry{1};
  static constexpr std::chrono::seconds longest_retry{8};
  static constexpr std::chrono::seconds patience{2};

  // False if there is no device, or it went away.
  bool play_until_idle() {
    const SoundDevice device(queue, gain);
    std::chrono::milliseconds idle{0};
    while (device.playing()) {
      lacks_device = false;
      if (wait(check_interval, closing_)) {
        return true;
      }
      idle = sounded_.exchange(false) ? std::chrono::milliseconds{0} : idle + check_interval;
      if (idle >= idle_limit) {
        return true;
      }
    }
    sounded_ = false;
    return false;
  }

  // False when it is time to close instead.
  bool wait_for_sound() {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [this] { return sounded_ || closing_; });
    return !closing_;
  }

  bool wait(std::chrono::milliseconds limit, const std::atomic<bool>& flag) {
    std::unique_lock lock(mutex_);
    return changed_.wait_for(lock, limit, [&] { return flag.load(); });
  }

  void raise(std::atomic<bool>& flag) {
    const std::lock_guard lock(mutex_);
    flag = true;
    changed_.notify_all();
  }

  std::mutex mutex_;
  std::condition_variable changed_;
  std::atomic<bool> sounded_ = false;  // since the thread last looked
  std::atomic<bool> closing_ = false;
  std::atomic<bool> finished_ = false;
};

Speaker::Speaker(std::function<void(const Diagnostic&)> warn)
    : warn_(std::move(warn)),
      keeper_(std::make_shared<Keeper>()),
      thread_(start_quiet_thread([keeper = keeper_] { keeper->run(); })) {}

Speaker::~Speaker() {
  if (keeper_->close()) {
    thread_.join();
  } else {
    thread_.detach();
  }
  report_lack_once();
}

void Speaker::play(std::span<const int16_t> samples, std::span<const int16_t> forecast) {
  keeper_->queue.push(samples, forecast);
  keeper_->note_sound();
  report_lack_once();
}

// It is longer than the backlog that playback waits for, and not so long as to count as stale. Playback keeps its end,
// and fades it in and out.
void Speaker::play_blip() {
  constexpr int length = sample_rate / 10;
  constexpr int half_period = sample_rate / 660 / 2;
  constexpr int level = 3000;
  std::array<int16_t, length> samples{};
  for (int i = 0; i < length; ++i) {
    samples[i] = static_cast<int16_t>((i / half_period % 2 == 0 ? 1 : -1) * level);
  }
  play(samples);
}

void Speaker::set_gain(float gain) { keeper_->gain = gain; }

bool Speaker::lacks_device() const { return keeper_->lacks_device; }

void Speaker::report_lack_once() {
  if (lacks_device() && !reported_) {
    reported_ = true;
    warn_({.message = "no sound device; playing in silence until there is one",
           .severity = Diagnostic::Severity::warning});
  }
}

}  // namespace mote
