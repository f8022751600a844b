#include "desktop/sound/sound_thread.hpp"

#include <condition_variable>
#include <mutex>
#include <optional>

#include "core/sound.hpp"
#include "desktop/sound/sound_device.hpp"

namespace mote {

// The mutex is never held during a call to the sound system.
class SoundThread::Worker {
 public:
  SampleQueue queue;
  std::atomic<float> gain = 0;
  std::atomic<Trouble> trouble = Trouble::none;
  std::atomic<size_t> samples_waiting = 0;  // those that were queued since the device last took any

  // The thread cannot report that it is stuck, so the owner judges by how much sound has gone unheard.
  [[nodiscard]] bool is_stuck() const { return trouble == Trouble::none && samples_waiting > size_t{4} * sample_rate; }

  void run(std::chrono::milliseconds least_latency) {
    std::chrono::milliseconds latency = least_latency;
    std::chrono::seconds retry = first_retry;
    // Listing the devices takes a tenth of a second and much memory, so it is done again only after trouble.
    std::optional<SoundSystem> system;
    do {
      trouble = play_until_idle(system ? *system : system.emplace(), latency);
      if (trouble != Trouble::no_device) {
        retry = first_retry;
      }
      if (trouble != Trouble::none) {
        system.reset();
        latency = least_latency;  // the next device may need less than this one did
        sounded_ = false;
        wait(retry, closing_);
        retry = std::min(2 * retry, longest_retry);
      }
    } while (wait_for_sound());
    system.reset();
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
    return wait(is_stuck() ? std::chrono::seconds{0} : patience, finished_);
  }

 private:
  static constexpr std::chrono::seconds idle_limit{2};
  static constexpr std::chrono::seconds first_retry{1};
  static constexpr std::chrono::seconds longest_retry{8};
  static constexpr std::chrono::seconds patience{2};

  // It leaves in `latency` what the device turned out to need.
  Trouble play_until_idle(const SoundSystem& system, std::chrono::milliseconds& latency) {
    SoundDevice device(system, queue, latency);
    if (!device.is_open()) {
      return Trouble::no_device;
    }
    auto last_sound = std::chrono::steady_clock::now();
    while (!closing_ && std::chrono::steady_clock::now() - last_sound < idle_limit) {
      const SoundDevice::Progress progress = device.feed(gain);
      if (progress == SoundDevice::Progress::lost) {
        return Trouble::device_stopped;
      }
      if (progress == SoundDevice::Progress::took_sound) {
        samples_waiting = 0;
        trouble = Trouble::none;
      }
      if (sounded_.exchange(false)) {
        last_sound = std::chrono::steady_clock::now();
      }
    }
    device.fade_out();
    latency = device.latency();
    return Trouble::none;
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

SoundThread::SoundThread(std::chrono::milliseconds least_latency)
    : worker_(std::make_shared<Worker>()), thread_(&Worker::run, worker_, least_latency) {}

SoundThread::~SoundThread() {
  if (worker_->close()) {
    thread_.join();
  } else {
    thread_.detach();
  }
}

void SoundThread::play(std::span<const int16_t> samples, std::span<const int16_t> forecast) {
  worker_->queue.push(samples, forecast);
  worker_->samples_waiting += samples.size();
  worker_->note_sound();
}

void SoundThread::set_gain(float gain) { worker_->gain = gain; }

bool SoundThread::device_has_advanced() const { return worker_->samples_waiting == 0; }

SoundThread::Trouble SoundThread::trouble() const {
  return worker_->is_stuck() ? Trouble::device_stopped : worker_->trouble.load();
}

}  // namespace mote
