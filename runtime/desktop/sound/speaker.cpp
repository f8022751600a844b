#include "desktop/sound/speaker.hpp"

#include <array>

#include "core/sound.hpp"

namespace mote {
namespace {

// The latencies that devices offer as "low" are too low for a busy desktop.
constexpr std::chrono::milliseconds playing_latency{20};

}  // namespace

Speaker::Speaker(std::function<void(const Diagnostic&)> warn) : warn_(std::move(warn)), thread_(playing_latency) {}

Speaker::~Speaker() { report_lack_once(); }

void Speaker::play(std::span<const int16_t> samples, std::span<const int16_t> forecast) {
  thread_.play(samples, forecast);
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

void Speaker::set_gain(float gain) { thread_.set_gain(gain); }

bool Speaker::lacks_device() const { return thread_.trouble() != SoundThread::Trouble::none; }

void Speaker::report_lack_once() {
  if (lacks_device() && !reported_) {
    reported_ = true;
    warn_({.message = "no sound device; playing in silence until there is one",
           .severity = Diagnostic::Severity::warning});
  }
}

}  // namespace mote
