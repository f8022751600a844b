// The beeper's signal, and how music and effects share its voices.
#include <doctest/doctest.h>

#include <random>

#include "core/archive.hpp"
#include "support/recording.hpp"

namespace mote {
namespace {

// One held note on each part that is given a frequency.
Sound chord(std::array<int, voice_count> hertz, int milliseconds, Instrument instrument = {}, uint8_t priority = 5) {
  Sound sound{
      .instruments = {instrument}, .length = static_cast<int32_t>(samples_in(milliseconds)), .priority = priority};
  for (size_t part = 0; part < voice_count; ++part) {
    if (hertz[part] != 0) {
      const int32_t pitch = pitch_of_hertz(hertz[part]);
      sound.parts[part].push_back({.length = sound.length, .pitch = pitch, .final_pitch = pitch});
    }
  }
  return sound;
}

struct Band {
  std::vector<Sound> sounds;
  Beeper beeper;

  int32_t add(Sound sound) {
    REQUIRE(well_formed(sound));
    sounds.push_back(std::move(sound));
    return static_cast<int32_t>(sounds.size());
  }
  void effect(Sound sound) { start_effect(beeper, sounds, add(std::move(sound))); }
  void music(Sound sound) { start_music(beeper, add(std::move(sound))); }
  Recording record(int frames) { return record_beeper(beeper, sounds, frames); }
};

Recording alone(Sound sound, int frames) {
  Band band;
  band.effect(std::move(sound));
  return band.record(frames);
}

TEST_CASE("a voice is in tune across its range") {
  for (const int hertz : {20, 55, 261, 440, 1000, 3521, 12000}) {
    CHECK(alone(chord({hertz}, 1000), 60).between(50, 1000).hertz() == doctest::Approx(hertz).epsilon(0.0001));
  }
  for (int32_t pitch = lowest_pitch; pitch <= highest_pitch; pitch += 997) {
    const double hertz = 440 * std::exp2(static_cast<double>(pitch - concert_pitch) / pitch_octave);
    CHECK(phase_step(pitch) == doctest::Approx(hertz * wave_cycle / sample_rate).epsilon(0.00001));
  }
}

TEST_CASE("a wave has the harmonics of its duty") {
  const Recording half = alone(chord({440}, 500), 30);
  CHECK(half.strength(1320) / half.strength(440) == doctest::Approx(1.0 / 3).epsilon(0.01));
  CHECK(half.strength(880) / half.strength(440) < 0.001);
  const Recording quarter = alone(chord({440}, 500, {.duty = 25}), 30);
  CHECK(quarter.strength(880) / quarter.strength(440) == doctest::Approx(std::sqrt(0.5)).epsilon(0.01));
  CHECK(quarter.strength(1760) / quarter.strength(440) < 0.001);
}

TEST_CASE("harmonics too high for the sample rate fold back at least 60 dB below the note") {
  for (const int hertz : {1760, 3520, 7040}) {
    const Recording recording = alone(chord({hertz}, 300), 18).between(50, 250);
    for (int harmonic = sample_rate / 2 / hertz + 1; harmonic < 45; ++harmonic) {
      const double alias = std::abs(std::remainder(harmonic * hertz, sample_rate));
      CHECK(recording.strength(alias) < recording.strength(hertz) / 1000);
    }
  }
}

TEST_CASE("no wave has an offset, and silence afterwards is exact") {
  for (const Sound& sound : {chord({440}, 1000, {.duty = 5}), chord({100}, 1000, {.duty = 90}),
                             chord({0, 0, 0, 5000}, 1000), chord({0, 0, 0, 5000}, 1000, {.metallic = 1})}) {
    const Recording recording = alone(sound, 66);
    CHECK(recording.peak() > 5000);
    CHECK(std::abs(recording.mean()) < 20);
    CHECK(recording.between(1030, 1100).peak() == 0);
  }
}

TEST_CASE("four voices in step at full volume never overflow a sample") {
  for (const int hertz : {20, 440, 2400, 4000, 5000, 9000, 12000, 20000}) {
    for (const int16_t duty : std::array<int16_t, 3>{10, 33, 50}) {
      const Recording square = alone(chord({hertz}, 200, {.duty = duty}), 12);
      const Recording noise = alone(chord({0, 0, 0, hertz}, 200), 12);
      const Recording all = alone(chord({hertz, hertz, hertz, hertz}, 200, {.duty = duty}), 12);
      int worst = 0;
      for (size_t i = 0; i < all.samples.size(); ++i) {
        worst = std::max(worst, std::abs(all.samples[i] - 3 * square.samples[i] - noise.samples[i]));
      }
      CHECK(worst < 4);
    }
  }
}

TEST_CASE("a note swells and fades within a few milliseconds, with no click") {
  const Recording recording = alone(chord({4000}, 100), 7);
  const int full = recording.between(40, 60).peak();
  CHECK(recording.between(0, 1).peak() < full / 2);
  CHECK(recording.between(4, 5).peak() > full * 9 / 10);
  CHECK(recording.between(101, 102).peak() > full / 4);
  CHECK(recording.between(102, 103).peak() < full / 2);
  CHECK(recording.between(105, 110).peak() == 0);
}

TEST_CASE("a change of note carries on the wave, so no period is cut short") {
  Band band;
  band.effect(chord({200}, 1000));
  Recording recording = band.record(7);
  silence(band.beeper);
  band.effect(chord({250}, 1000));
  const Recording after = band.record(7);
  recording.samples.insert(recording.samples.end(), after.samples.begin(), after.samples.end());
  const std::vector<double> rises = recording.between(10, 230).rises();
  REQUIRE(rises.size() > 40);
  for (size_t i = 1; i < rises.size(); ++i) {
    CHECK(rises[i] - rises[i - 1] > sample_rate / 251.0);
    CHECK(rises[i] - rises[i - 1] < sample_rate / 199.0);
  }
}

TEST_CASE("an envelope rises, falls to its sustain and is released") {
  const Recording recording =
      alone(chord({1000}, 500, {.attack = 100, .decay = 100, .sustain = 50, .release = 200}), 48);
  const double full = alone(chord({1000}, 100), 6).strength(1000);
  const auto level_at = [&](int time) { return recording.between(time - 5, time + 5).strength(1000) / full; };
  CHECK(level_at(50) == doctest::Approx(0.5).epsilon(0.03));
  CHECK(level_at(150) == doctest::Approx(0.625).epsilon(0.03));
  CHECK(level_at(400) == doctest::Approx(0.5).epsilon(0.01));
  CHECK(level_at(600) == doctest::Approx(0.125).epsilon(0.01));
  CHECK(level_at(720) == 0);
}

TEST_CASE("slides, bends, arpeggios and vibrato move the pitch") {
  const auto hertz_at = [](const Sound& sound, int time) {
    return alone(sound, 60).between(time - 4, time + 4).hertz();
  };
  const auto near = [](double hertz) { return doctest::Approx(hertz).epsilon(0.01); };
  Sound slide = chord({1000}, 1000);
  slide.parts[0][0].final_pitch += 2 * pitch_octave;
  CHECK(hertz_at(slide, 500) == near(2000));
  const Sound bend = chord({1000}, 1000, {.bend = 48, .bend_time = 800});
  CHECK(hertz_at(bend, 400) == near(2000));
  CHECK(hertz_at(bend, 900) == near(1000));
  const Sound arpeggio = chord({1000}, 1000, {.arpeggio_time = 100, .second_tone = 12, .third_tone = -12});
  CHECK(hertz_at(arpeggio, 150) == near(2000));
  CHECK(hertz_at(arpeggio, 250) == near(500));
  CHECK(hertz_at(arpeggio, 350) == near(1000));
  const Sound vibrato = chord({1000}, 1000, {.vibrato_depth = 1200, .vibrato_rate = 2, .vibrato_delay = 200});
  CHECK(hertz_at(vibrato, 125) == near(1000));
  CHECK(hertz_at(vibrato, 575) == near(500));
  CHECK(hertz_at(vibrato, 825) == near(2000));
}

TEST_CASE("music plays its intro once, then loops to the sample") {
  Sound tune = chord({500}, 100);
  const int32_t pitch = pitch_of_hertz(2000);
  tune.loop_start = tune.length;
  tune.parts[0].push_back({.start = tune.loop_start, .length = 500, .pitch = pitch, .final_pitch = pitch});
  tune.length += 1001;
  Band band;
  band.music(tune);
  const Recording recording = band.record(1200);
  CHECK(recording.between(0, 100).has(500));
  CHECK(recording.between(100, 400).strength(500) < 100);
  const auto pass = [&](std::ptrdiff_t number) {
    const auto start = recording.samples.begin() + tune.loop_start + number * 1001;
    return Recording{{start, start + 1001}};
  };
  CHECK(pass(800).has(2000));
  CHECK(pass(800).rises().front() == doctest::Approx(pass(1).rises().front()).epsilon(0.01));
}

TEST_CASE("an effect borrows the least important voice, and the music comes back in time") {
  Sound tune = chord({310, 470, 730}, 2000);
  const int32_t later = pitch_of_hertz(1190);
  tune.parts[2].push_back({.start = samples_in(200), .length = samples_in(1000), .pitch = later, .final_pitch = later});
  Band band;
  band.music(tune);
  CHECK(band.record(6).has(730));
  band.effect(chord({2000}, 200));
  const Recording during = band.record(12);
  CHECK((during.has(310) && during.has(470) && during.has(2000)));
  CHECK_FALSE((during.has(730) || during.has(1190)));
  const Recording after = band.record(6);
  CHECK((after.has(310) && after.has(470) && after.has(1190)));
  CHECK_FALSE(after.has(2000));
}

TEST_CASE("an effect takes a voice that the music does not use before one that it does") {
  Band band;
  band.music(chord({310, 0, 730}, 2000));
  band.effect(chord({2000}, 200));
  const Recording recording = band.record(6);
  CHECK((recording.has(310) && recording.has(730) && recording.has(2000)));
}

TEST_CASE("the melody gives way only to an effect with three square parts") {
  Band band;
  band.music(chord({310, 470, 730}, 2000));
  for (const int hertz : {1100, 1700, 2000}) {
    band.effect(chord({hertz}, 500, {}, 9));
    CHECK(band.record(3).has(310));
  }
  const Recording crowded = band.record(6);
  CHECK((crowded.has(1700) && crowded.has(2000) && !crowded.has(1100)));
  band.effect(chord({1100, 1300, 2300}, 500, {}, 9));
  const Recording fanfare = band.record(6);
  CHECK((fanfare.has(1100) && fanfare.has(1300) && fanfare.has(2300) && !fanfare.has(310)));
}

TEST_CASE("an effect cuts off only those of its own priority or lower") {
  Band band;
  band.effect(chord({310, 470, 730}, 2000, {}, 7));
  band.effect(chord({2000}, 200, {}, 6));
  CHECK_FALSE(band.record(6).has(2000));
  band.effect(chord({2000}, 200, {}, 7));
  CHECK(band.record(6).has(2000));
}

TEST_CASE("an effect that is started again keeps to one voice") {
  Band band;
  band.music(chord({310, 470, 730}, 2000));
  band.effect(chord({2000}, 200));
  band.record(6);
  start_effect(band.beeper, band.sounds, 2);
  const Recording recording = band.record(12).between(120, 200);
  CHECK((recording.has(470) && recording.has(2000)));
}

Band busy_band() {
  Band band;
  band.music(chord({310, 470, 730, 4000}, 130, {.decay = 90, .sustain = 30, .vibrato_depth = 50, .vibrato_rate = 7}));
  band.effect(chord({2000}, 200, {.release = 50}));
  band.record(5);
  return band;
}

TEST_CASE("a beeper restored in the middle of a note plays the same samples") {
  Band band = busy_band();
  Beeper restored = from_bytes<Beeper>(to_bytes(band.beeper)).value();
  REQUIRE(well_formed(restored, band.sounds));
  const Recording original = band.record(30);
  CHECK(original.peak() > 5000);
  CHECK(record_beeper(restored, band.sounds, 30) == original);
}

TEST_CASE("damaged state and sounds are refused, or play on and stay well formed") {
  const Band band = busy_band();
  std::mt19937 random(7);
  const auto damaged = [&](Bytes bytes) {
    bytes[random() % bytes.size()] = static_cast<uint8_t>(random());
    return bytes;
  };
  int refused = 0;
  int played = 0;
  for (int round = 0; round < 3000; ++round) {
    auto beeper = from_bytes<Beeper>(damaged(to_bytes(band.beeper)));
    const auto sounds = from_bytes<std::vector<Sound>>(damaged(to_bytes(band.sounds)));
    if (!beeper || !sounds ||
        !std::all_of(sounds->begin(), sounds->end(), [](const Sound& sound) { return well_formed(sound); }) ||
        !well_formed(*beeper, *sounds)) {
      ++refused;
      continue;
    }
    ++played;
    record_beeper(*beeper, *sounds, 10);
    REQUIRE(well_formed(*beeper, *sounds));
  }
  CHECK(refused > 500);
  CHECK(played > 500);
}

}  // namespace
}  // namespace mote
