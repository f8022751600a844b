#include "player/sound/playback.hpp"

#include <algorithm>
#include <cmath>

#include "core/machine.hpp"

namespace mote {
namespace {

constexpr double frame_of_sound = double{sample_rate} / frames_per_second;
// The backlog swings by half a frame to either side of its mean, and at its lowest must ride out one late frame.
constexpr double spare_backlog = 1.5 * frame_of_sound;
constexpr double stale_backlog = 5 * frame_of_sound;  // over the target
constexpr double max_drift_correction = 0.005;        // under a tenth of a semitone
constexpr double backlog_smoothing_seconds = 0.5;
constexpr double fade_seconds = 0.005;
constexpr size_t spline_points = 4;

// The Catmull-Rom spline through the first four samples, between the middle two.
float interpolate(const SampleQueue& queue, float phase) {
  const auto point = [&](size_t index) { return static_cast<float>(queue.peek(index)) / 32768; };
  const float a = point(0);
  const float b = point(1);
  const float c = point(2);
  const float d = point(3);
  return b + phase * (c - a + phase * (2 * a - 5 * b + 4 * c - d + phase * (3 * (b - c) + d - a))) / 2;
}

float approach(float value, float goal, float step) { return std::clamp(goal, value - step, value + step); }

}  // namespace

Playback::Playback(SampleQueue& queue, const DeviceFormat& format) : queue_(queue), format_(format) {}

void Playback::fill(std::span<float> output, float gain) {
  follow_backlog(output.size() / format_.channels);
  for (; output.size() >= format_.channels; output = output.subspan(format_.channels)) {
    std::fill_n(output.begin(), format_.channels, next_sample(gain));
  }
}

// The machine's clock and the device's never quite agree, so the speed of play bends to hold the backlog steady.
void Playback::follow_backlog(size_t output_samples) {
  const size_t queued = queue_.size();
  const auto backlog = static_cast<double>(queued);
  const double seconds = static_cast<double>(output_samples) / format_.rate;
  const double burst = std::max(seconds, format_.burst_seconds) * sample_rate;
  const double target = spare_backlog + std::min(burst, 8 * frame_of_sound);
  if (backlog > target + stale_backlog) {
    queue_.drop(queued);
    interrupt();
    return;
  }
  if (!playing_ && backlog >= target) {
    playing_ = true;
    backlog_ = target;
    // A frame has come since the last call, so the swing is near its top. Bending would take seconds to get it there.
    const double shortfall = target + std::max(frame_of_sound - burst, 0.0) / 2 - backlog;
    delay_ = std::max(shortfall, 0.0);
    queue_.drop(static_cast<size_t>(std::max(-shortfall, 0.0)));
  }
  backlog_ += (static_cast<double>(queue_.size()) - backlog_) * std::min(seconds / backlog_smoothing_seconds, 1.0);
  const double excess = std::clamp((backlog_ - target) / spare_backlog, -1.0, 1.0);
  step_ = sample_rate / format_.rate * (1 + excess * max_drift_correction);
}

float Playback::next_sample(float gain) {
  const auto fade_step = static_cast<float>(1 / (fade_seconds * format_.rate));
  const auto advance = static_cast<size_t>(phase_ + step_);
  if (playing_ && queue_.size() < advance + spline_points) {
    interrupt();
  }
  tail_ = approach(tail_, 0, fade_step);
  last_ = tail_;
  if (delay_ > 0) {
    delay_ -= step_;
  } else if (playing_) {
    gain_ = approach(gain_, gain, fade_step);
    last_ += gain_ * interpolate(queue_, static_cast<float>(phase_));
    phase_ += step_ - static_cast<double>(advance);
    queue_.drop(advance);
  }
  return last_;
}

void Playback::interrupt() {
  playing_ = false;
  tail_ = last_;
  gain_ = 0;
}

}  // namespace mote
