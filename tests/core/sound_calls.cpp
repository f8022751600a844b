// The system calls that beep and play.
#include <doctest/doctest.h>

#include "core/arithmetic.hpp"
#include "core/system_call.hpp"
#include "support/recording.hpp"

namespace mote {
namespace {

// Its one sound is half a second of 440 Hz and half a second of silence.
VerifiedCart cart_with_a_sound() {
  Cart cart;
  cart.palettes.resize(1);
  cart.program.stack_address = data_address;
  cart.program.ram_size = data_address + 4096;
  cart.sounds = {{.instruments = {{}}, .parts = {{{{.length = sample_rate / 2}}}}, .length = sample_rate}};
  return std::get<VerifiedCart>(VerifiedCart::verify(std::move(cart)));
}

struct SoundRig {
  VerifiedCart cart = cart_with_a_sound();
  Machine machine = power_on(cart, 0);

  void call(std::string_view name, std::array<int32_t, 3> arguments = {}) {
    Output output;
    Context context{cart, machine, output, data_address};
    find_system_call(name)->run(context, arguments.data());
    CHECK(well_formed(machine.beeper, cart->sounds));
  }

  void beep(const std::vector<int32_t>& notes, int32_t duty = fix_one / 2, int32_t volume = fix_one) {
    uint8_t* slice = &machine.ram[data_address];
    poke<int32_t>(slice, data_address + 8);
    poke(slice + 4, static_cast<uint32_t>(notes.size()));
    for (size_t i = 0; i < notes.size(); ++i) {
      poke(slice + 8 + 4 * i, notes[i]);
    }
    call("beep", {data_address, duty, volume});
    std::fill_n(slice, 8 + 4 * notes.size(), 0);
  }

  Recording record(int frames) { return record_beeper(machine.beeper, cart->sounds, frames); }
};

TEST_CASE_FIXTURE(SoundRig, "a beep of 440 Hz for 500 ms is just that") {
  beep({440, 500});
  const Recording recording = record(40);
  CHECK(recording.between(0, 500).hertz() == doctest::Approx(440).epsilon(0.0001));
  CHECK(recording.between(490, 500).has(440));
  CHECK(recording.between(507, 660).peak() == 0);
}

TEST_CASE_FIXTURE(SoundRig, "each of 256 notes shorter than a frame sounds in its own time") {
  std::vector<int32_t> notes;
  for (int i = 0; i < 256; ++i) {
    notes.insert(notes.end(), {1000 + i % 7 * 500, 7});
  }
  beep(notes);
  const Recording recording = record(110);
  for (int i = 0; i < 256; ++i) {
    CHECK(recording.between(7 * i + 1, 7 * i + 7).hertz() == doctest::Approx(1000 + i % 7 * 500).epsilon(0.005));
  }
}

TEST_CASE_FIXTURE(SoundRig, "two notes of one pitch are heard as two") {
  beep({2000, 100, 2000, 100});
  const Recording recording = record(12);
  CHECK(recording.between(99, 100).peak() < recording.peak() / 8);
  CHECK(recording.between(105, 115).has(2000));
}

TEST_CASE_FIXTURE(SoundRig, "a beep that starts as the one before ends is not lost") {
  for (const int hertz : {500, 900, 500, 500, 1300}) {
    beep({hertz, 50});
    CHECK(record(3).has(hertz));
  }
}

TEST_CASE_FIXTURE(SoundRig, "a frequency that cannot be heard is a rest") {
  beep({0, 50, -5, 50, 19, 50, INT32_MAX, 50, 700, 0, 1000, 50});
  const Recording recording = record(15);
  CHECK(recording.between(0, 200).peak() == 0);
  CHECK(recording.between(200, 250).has(1000));
}

TEST_CASE_FIXTURE(SoundRig, "a beep takes a duty and a volume, each held to its range") {
  beep({500, 100}, fix_one / 2, INT32_MAX);
  const double full = record(6).strength(500);
  beep({500, 100}, fix_one / 2, fix_one / 4);
  CHECK(record(6).strength(500) == doctest::Approx(full / 4).epsilon(0.01));
  beep({500, 100}, fix_one / 4);
  CHECK(record(6).has(1000));
  beep({500, 100}, INT32_MIN, INT32_MIN);
  CHECK(record(6).between(10, 100).peak() == 0);
}

TEST_CASE_FIXTURE(SoundRig, "a call that cannot be played is a fault that says why") {
  std::string cause;
  SUBCASE("an odd count") {
    beep({440, 100, 880});
    cause = "no partner";
  }
  SUBCASE("too many notes") {
    beep(std::vector<int32_t>(514, 100));
    cause = "at most 256 notes, not 257";
  }
  SUBCASE("a negative time") {
    beep({440, -1});
    cause = "cannot last -1";
  }
  SUBCASE("too long") {
    beep({440, 600'000, 440, 1});
    cause = "at most 10 minutes";
  }
  SUBCASE("an effect that the cart lacks") {
    call("play", {2});
    cause = "no sound number 2";
  }
  SUBCASE("music that the cart lacks") {
    call("play_music", {-1});
    cause = "no sound number -1";
  }
  CHECK(machine.fault.message.find(cause) != std::string::npos);
  CHECK(record(2).peak() == 0);
}

TEST_CASE_FIXTURE(SoundRig, "an effect plays once, and playing none does nothing") {
  call("play", {1});
  call("play", {0});
  const Recording recording = record(90);
  CHECK(recording.between(0, 500).has(440));
  CHECK(recording.between(510, 1500).peak() == 0);
}

TEST_CASE_FIXTURE(SoundRig, "asking for the tune that is playing does nothing, and none stops it") {
  call("play_music", {1});
  record(36);
  call("play_music", {1});
  CHECK(record(24).peak() == 0);
  CHECK(record(6).has(440));
  call("play_music", {0});
  CHECK(record(6).between(10, 100).peak() == 0);
}

TEST_CASE_FIXTURE(SoundRig, "the music's volume leaves effects alone, and stopping the sounds stops both") {
  call("play_music", {1});
  call("music_volume", {fix_one / 2});
  beep({1000, 1000});
  const Recording recording = record(12);
  CHECK(recording.strength(440) == doctest::Approx(recording.strength(1000) / 2).epsilon(0.01));
  call("stop_sounds");
  CHECK(record(6).between(10, 100).peak() == 0);
}

}  // namespace
}  // namespace mote
