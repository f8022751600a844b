// Measures a tone by its rising zero crossings. The median period is deaf to silence and to gaps in the tone.
#pragma once

#include <algorithm>
#include <vector>

namespace mote {

struct MeasuredPitch {
  double hertz = 0;
  size_t periods = 0;
};

inline MeasuredPitch measure_pitch(const std::vector<float>& samples, double rate) {
  std::vector<double> periods;
  double last_crossing = -1;
  bool was_low = false;  // ripple around zero is no crossing
  for (size_t i = 1; i < samples.size(); ++i) {
    was_low = was_low || samples[i - 1] < -0.01F;
    if (was_low && samples[i] >= 0) {
      const double crossing = static_cast<double>(i) - samples[i] / (samples[i] - samples[i - 1]);
      if (last_crossing >= 0) {
        periods.push_back(crossing - last_crossing);
      }
      last_crossing = crossing;
      was_low = false;
    }
  }
  std::sort(periods.begin(), periods.end());
  return {periods.empty() ? 0 : rate / periods[periods.size() / 2], periods.size()};
}

}  // namespace mote
