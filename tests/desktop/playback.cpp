// The way from the machine's samples to a device's: pitch, delay, drift, and the absence of pops.
#include "player/sound/playback.hpp"

#include <doctest/doctest.h>

#include <cmath>
#include <numbers>
#include <thread>
#include <vector>

#include "core/machine.hpp"
#include "desktop/pitch_meter.hpp"

namespace mote {
namespace {

// A machine that makes a sine at half of full scale, and a device that plays it.
struct SoundRig {
  explicit SoundRig(double tone_hertz, DeviceFormat device = {sample_rate, 1})
      : hertz(tone_hertz), format(device), playback(queue, device) {}

  void make_frame() {
    Samples samples;
    for (int16_t& sample : samples) {
      sample = static_cast<int16_t>(16384 * std::cos(2 * std::numbers::pi * hertz * made++ / sample_rate));
    }
    queue.push(samples);
  }

  // `speed` is the machine's clock against the device's; 0 is a pause.
  void run(double seconds, double speed = 1, float gain = 1) {
    const double block_seconds = static_cast<double>(block) / format.rate;
    for (double left = seconds; left > 0; left -= block_seconds) {
      for (owed += speed * frames_per_second * block_seconds; owed >= 1; --owed) {
        make_frame();
      }
      heard.resize(heard.size() + block * format.channels);
      playback.fill(std::span(heard).last(block * format.channels), gain);
    }
  }

  [[nodiscard]] float largest_jump() const {
    float largest = std::abs(heard[0]);
    for (size_t i = 1; i < heard.size(); ++i) {
      largest = std::max(largest, std::abs(heard[i] - heard[i - 1]));
    }
    return largest;
  }

  double hertz;
  DeviceFormat format;
  SampleQueue queue;
  Playback playback;
  size_t block = 256;  // how many samples the device takes at once
  double made = 0;
  double owed = 0;
  std::vector<float> heard;
};

// A steady level, on which any dropout or pop stands out.
constexpr double level = 0;

TEST_CASE("a tone keeps its pitch at any device rate") {
  for (const double rate : {8000.0, 44100.0, 48000.0, 96000.0}) {
    CAPTURE(rate);
    SoundRig rig(440, {rate, 1});
    rig.run(3);
    CHECK(measure_pitch(rig.heard, rate).hertz == doctest::Approx(440).epsilon(0.003));
    CHECK(rig.largest_jump() < 1.1 * std::numbers::pi * 440 / rate);
  }
}

TEST_CASE("both channels of a stereo device get the same sound") {
  SoundRig mono(440);
  SoundRig stereo(440, {sample_rate, 2});
  mono.run(0.2);
  stereo.run(0.2);
  std::vector<float> doubled;
  for (const float sample : mono.heard) {
    doubled.insert(doubled.end(), 2, sample);
  }
  CHECK(stereo.heard == doubled);
}

TEST_CASE("drift between the clocks neither starves the device nor builds up delay") {
  for (const double speed : {0.9975, 1.0025}) {
    CAPTURE(speed);
    SoundRig rig(level);
    rig.run(1, speed);
    rig.heard.clear();
    rig.run(60, speed);  // left alone, the clocks would part by 150 ms
    CHECK(*std::min_element(rig.heard.begin(), rig.heard.end()) == 0.5F);
    CHECK(rig.queue.size() < sample_rate / 10);
  }
}

TEST_CASE("a device that takes large blocks gets no silence") {
  for (const size_t block : {1024, 2048, 4096}) {
    CAPTURE(block);
    SoundRig rig(level, {48000, 1});
    rig.block = block;
    rig.run(1);
    rig.heard.clear();
    rig.run(20);
    CHECK(*std::min_element(rig.heard.begin(), rig.heard.end()) == 0.5F);
  }
}

TEST_CASE("one late frame cannot be heard") {
  SoundRig rig(level);
  rig.run(1);
  rig.heard.clear();
  rig.run(1.0 / frames_per_second, 0);
  rig.make_frame();
  rig.run(1);
  CHECK(*std::min_element(rig.heard.begin(), rig.heard.end()) == 0.5F);
}

TEST_CASE("the queue holds no more than the newest frame, one for being late, and two of the device's calls") {
  SoundRig rig(level);
  for (const double seconds : {0.2, 1.0, 30.0}) {
    rig.run(seconds);
    CHECK(rig.queue.size() < 2 * samples_per_frame + 2 * 256);
  }
}

TEST_CASE("sound that gathered while the device opened does not make the game lag") {
  SoundRig rig(level);
  for (int frame = 0; frame < 6; ++frame) {
    rig.make_frame();
  }
  rig.run(0.1);
  CHECK(rig.queue.size() < 2 * samples_per_frame + 2 * 256);
}

TEST_CASE("a forecast is played only where the samples that follow it come too late") {
  SampleQueue queue;
  const auto take = [&](size_t count) {
    std::vector<int> heard;
    for (; heard.size() < count; queue.drop(1)) {
      heard.push_back(queue.peek(0));
    }
    return heard;
  };
  using Pair = std::array<int16_t, 2>;
  queue.push(Pair{1, 2}, Pair{-3, -4});
  queue.push(Pair{3, 4}, Pair{-5, -6});
  CHECK(take(5) == std::vector{1, 2, 3, 4, -5});
  queue.push(Pair{5, 6}, Pair{-7, -8});
  CHECK(take(queue.size()) == std::vector{6, -7, -8});
  queue.push(Pair{7, 8});
  CHECK(queue.size() == 0);
}

TEST_CASE("starting, running dry, resuming and changing the volume make no pop") {
  SoundRig rig(level);
  rig.run(0.5);
  CHECK(rig.heard.back() == 0.5F);
  rig.run(0.5, 0);
  CHECK(rig.heard.back() == 0);
  rig.run(0.5);
  rig.run(0.5, 1, 0.25F);
  CHECK(rig.heard.back() == 0.125F);
  CHECK(rig.largest_jump() < 0.01);
}

TEST_CASE("sound that piled up while the device slept is dropped, without a pop") {
  SoundRig rig(level);
  rig.run(0.5);
  for (int frame = 0; frame < 600; ++frame) {
    rig.make_frame();
  }
  CHECK(rig.queue.size() == SampleQueue::capacity);
  rig.run(0.2);
  CHECK(rig.queue.size() < sample_rate / 10);
  CHECK(rig.heard.back() == 0.5F);
  CHECK(rig.largest_jump() < 0.01);
}

TEST_CASE("the queue carries every sample between two threads, in order") {
  constexpr int count = 200'000;
  SampleQueue queue;
  std::thread maker([&] {
    for (int number = 0; number < count; ++number) {
      while (queue.size() == SampleQueue::capacity) {
        std::this_thread::yield();
      }
      queue.push(std::array{static_cast<int16_t>(number)});
    }
  });
  int wrong = 0;
  for (int number = 0; number < count; ++number) {
    while (queue.size() == 0) {
      std::this_thread::yield();
    }
    wrong += queue.peek(0) == static_cast<int16_t>(number) ? 0 : 1;
    queue.drop(1);
  }
  maker.join();
  CHECK(wrong == 0);
}

}  // namespace
}  // namespace mote
