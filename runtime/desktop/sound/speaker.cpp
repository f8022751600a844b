#include "desktop/sound/speaker.hpp"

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
