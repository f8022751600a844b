#include "core/oscillator.hpp"

#include <algorithm>
#include <cstdlib>
#include <numeric>

namespace mote {
namespace {

constexpr int32_t peak_level = 5800;  // of one voice
constexpr int32_t volume_slew = 32;   // the most that a volume moves in one sample
constexpr int8_t most_noise_imbalance = 24;

constexpr int edge_fraction_bits = 15;
constexpr int32_t edge_positions = 256;  // places between two samples at which an edge can fall

using EdgeShape = std::array<int16_t, edge_width>;

// The response of the low-pass filter, in units of no account: a sinc that cuts at 16 kHz, in a window of
// (1 - u^2)^3. The sine comes from s(n+1) = 2 cos(w) s(n) - s(n-1).
constexpr int32_t half_response = edge_positions * (edge_width - 1) / 2;
constexpr std::array<int64_t, half_response> filter_response() {
  constexpr int64_t one = 1 << 30;
  constexpr int64_t twice_cosine = 2147398507;  // of 2 pi 16000 / (sample_rate * edge_positions)
  std::array<int64_t, half_response> response{};
  int64_t sine = 1 << 22;
  int64_t before = -sine;
  for (int64_t i = 0; i < half_response; ++i) {
    const int64_t place = 2 * i + 1;  // in half positions from the middle
    const int64_t window = one - place * place * one / (4 * int64_t{half_response} * half_response);
    response[i] = sine / place * window / one * window / one * window / one;
    const int64_t next = sine * twice_cosine / one - before;
    before = sine;
    sine = next;
  }
  return response;
}

// For each position, the filtered edge as differences between samples. Each row adds up to exactly one, so no error
// builds up however long the beeper plays.
constexpr auto edge_shapes = [] {
  constexpr int64_t half = 1 << (edge_fraction_bits - 1);
  const auto response = filter_response();
  std::array<int64_t, half_response + 1> rise{};
  std::partial_sum(response.begin(), response.end(), rise.begin() + 1);
  const auto height = [&](int32_t place) {
    const int64_t part = rise[std::min(place < 0 ? -place : place, half_response)] * half / rise.back();
    return place < 0 ? -part : part;
  };
  std::array<EdgeShape, edge_positions> shapes{};
  for (int32_t position = 0; position < edge_positions; ++position) {
    int32_t place = -half_response - position;
    for (int16_t& difference : shapes[position]) {
      difference = static_cast<int16_t>(height(place + edge_positions) - height(place));
      place += edge_positions;
    }
  }
  return shapes;
}();

// `time` is in edge positions from the start of the frame.
void add_edge(FrameEdges& edges, int32_t time, int16_t rise) {
  const EdgeShape& shape = edge_shapes[time % edge_positions];
  uint32_t* differences = &edges[time / edge_positions];
  for (size_t i = 0; i < edge_width; ++i) {
    differences[i] += static_cast<uint32_t>(shape[i] * rise);
  }
}

int32_t volume_after(int32_t volume, int32_t target, int32_t samples) {
  return std::clamp(target, volume - samples * volume_slew, volume + samples * volume_slew);
}

// The two levels of a square wave at full volume. The narrower part lies further out, so that a period averages 0.
struct Levels {
  int32_t high;
  int32_t low;
};

Levels levels_for(int32_t duty) {
  const int32_t wider = std::max(duty, 100 - duty);
  return {.high = peak_level * (100 - duty) / wider, .low = -peak_level * duty / wider};
}

// A 15-bit shift register. Feedback from bit 1 repeats after 32,767 steps, and from bit 6 after 93.
bool next_noise(Oscillator& oscillator) {
  const unsigned bits = oscillator.noise_bits;
  const unsigned feedback = (bits ^ bits >> (oscillator.metallic ? 6 : 1)) & 1;
  oscillator.noise_bits = static_cast<uint16_t>(bits >> 1 | feedback << 14);
  int8_t& balance = oscillator.noise_balance;
  const bool high = std::abs(balance) < most_noise_imbalance ? feedback != 0 : balance < 0;
  balance = static_cast<int8_t>(balance + (high ? 1 : -1));
  return high;
}

void take_tone(Oscillator& oscillator, Wave wave, const Tone& tone) {
  if (oscillator.idle()) {
    oscillator.phase = wave_cycle;
    oscillator.high = false;
  }
  oscillator.step = tone.step;
  oscillator.duty = wave == Wave::noise ? 50 : tone.duty;
  oscillator.metallic = tone.metallic;
}

}  // namespace

bool well_formed(const Oscillator& oscillator) {
  const auto within = [](int32_t value, int32_t least, int32_t most) { return value >= least && value <= most; };
  return (oscillator.idle() || within(oscillator.step, phase_step(lowest_pitch), phase_step(highest_pitch))) &&
         within(oscillator.duty, 1, 99) && within(oscillator.volume, 0, full_volume) &&
         within(oscillator.phase, 0, wave_cycle) && within(oscillator.level, -peak_level, peak_level);
}

void oscillate(Oscillator& oscillator, Wave wave, const Tone& tone, int32_t first, int32_t count, FrameEdges& edges) {
  if (tone.volume > 0) {
    take_tone(oscillator, wave, tone);
  } else if (oscillator.idle()) {
    return;
  }
  const Levels levels = levels_for(oscillator.duty);
  const int32_t falling_phase = wave_cycle / 100 * oscillator.duty;
  const auto to_next_edge = [&] {
    return std::max((oscillator.high ? falling_phase : wave_cycle) - oscillator.phase, 0);
  };
  const uint64_t pace = (uint64_t{edge_positions} << 44) / oscillator.step;
  const auto time_for = [&](int64_t phase) { return static_cast<int32_t>(phase * pace >> 44); };

  const int64_t journey = int64_t{oscillator.step} * count;
  int64_t travelled = 0;
  int32_t distance = to_next_edge();
  while (travelled + distance < journey) {
    travelled += distance;
    oscillator.high = !oscillator.high;
    oscillator.phase = oscillator.high ? 0 : oscillator.phase + distance;
    distance = to_next_edge();
    // The level holds until the next edge, so it takes the volume that is due half way there.
    const int32_t volume =
        volume_after(oscillator.volume, tone.volume, time_for(travelled + distance / 2) / edge_positions);
    const bool high = wave == Wave::noise ? next_noise(oscillator) : oscillator.high;
    const auto level = static_cast<int16_t>((high ? levels.high : levels.low) * volume / full_volume);
    add_edge(edges, first * edge_positions + time_for(travelled), static_cast<int16_t>(level - oscillator.level));
    oscillator.level = level;
  }
  oscillator.phase += static_cast<int32_t>(journey - travelled);
  oscillator.volume = volume_after(oscillator.volume, tone.volume, count);
}

void sum_edges(FrameEdges& edges, EdgeTail& tail, int32_t level, Samples& samples) {
  // The last sample fell short of the level by what is in the tail.
  uint32_t sum = static_cast<uint32_t>(level) << edge_fraction_bits;
  for (size_t i = 0; i < edge_width; ++i) {
    sum -= tail[i];
    edges[i] += tail[i];
  }
  for (size_t i = 0; i < samples.size(); ++i) {
    sum += edges[i];
    samples[i] = static_cast<int16_t>(sum >> edge_fraction_bits);
  }
  std::copy(edges.end() - edge_width, edges.end(), tail.begin());
}

}  // namespace mote
