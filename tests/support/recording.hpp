// Records what a beeper plays, and measures the recording.
#pragma once

#include <algorithm>
#include <cmath>
#include <complex>
#include <numbers>
#include <numeric>
#include <vector>

#include "core/beeper.hpp"

namespace mote {

struct Recording {
  std::vector<int16_t> samples;

  bool operator==(const Recording&) const = default;

  // The stretch between two times in milliseconds.
  [[nodiscard]] Recording between(int64_t start, int64_t end) const {
    return {{samples.begin() + samples_in(start), samples.begin() + samples_in(end)}};
  }

  [[nodiscard]] int peak() const {
    const auto [least, most] = std::minmax_element(samples.begin(), samples.end());
    return std::max<int>(-*least, *most);
  }

  [[nodiscard]] double mean() const {
    return std::accumulate(samples.begin(), samples.end(), 0.0) / static_cast<double>(samples.size());
  }

  // The times, in samples, at which the wave rises through 0. The ripple beside a first edge does not count.
  [[nodiscard]] std::vector<double> rises() const {
    std::vector<double> times;
    const int trough = -peak() / 10;
    bool low = false;
    for (size_t i = 1; i < samples.size(); ++i) {
      low = low || samples[i - 1] < trough;
      if (low && samples[i] >= 0) {
        low = false;
        times.push_back(static_cast<double>(i) - samples[i] / static_cast<double>(samples[i] - samples[i - 1]));
      }
    }
    return times;
  }

  [[nodiscard]] double hertz() const {
    const std::vector<double> times = rises();
    return times.size() < 2 ? 0 : static_cast<double>(times.size() - 1) * sample_rate / (times.back() - times.front());
  }

  // The amplitude of one frequency, through a Hann window.
  [[nodiscard]] double strength(double frequency) const {
    const auto count = static_cast<double>(samples.size());
    std::complex<double> sum;
    for (size_t i = 0; i < samples.size(); ++i) {
      const double turn = 2 * std::numbers::pi * static_cast<double>(i);
      sum += samples[i] * (1 - std::cos(turn / count)) * std::polar(1.0, turn * frequency / sample_rate);
    }
    return 2 * std::abs(sum) / count;
  }

  // Whether a square wave of that frequency sounds at more than a quarter of full volume.
  [[nodiscard]] bool has(double frequency) const { return strength(frequency) > 1850; }
};

inline Recording record_beeper(Beeper& beeper, const std::vector<Sound>& sounds, int frames) {
  Recording recording;
  Samples samples;
  for (int frame = 0; frame < frames; ++frame) {
    render_frame(beeper, sounds, samples);
    recording.samples.insert(recording.samples.end(), samples.begin(), samples.end());
  }
  return recording;
}

}  // namespace mote
