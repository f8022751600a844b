// Rewind's history gives back each kept moment exactly, and stays within its memory.
#include "player/time/history.hpp"

#include <doctest/doctest.h>

#include <random>

#include "core/scanout.hpp"
#include "core/snapshot.hpp"
#include "platform/files.hpp"
#include "player/time/byte_delta.hpp"
#include "player/time/tape_sound.hpp"
#include "support/seeds.hpp"
#include "tools/source_cart.hpp"

namespace mote {
namespace {

// Each frame takes most of the budget, and rewrites a quarter of a million bytes.
constexpr std::string_view churning_cart = R"(
var heap: [int; 62500]
fn update() {
    for i in 0..62500 { heap[i] = heap[i] * 31 + i + frame() + held_buttons() }
    while cycles_used() < 1900000 {}
}
)";

// The whole state, quickly: a cart's RAM is most of a megabyte.
size_t fingerprint(const Machine& machine) { return std::hash<std::string_view>()(as_text(take_snapshot(machine))); }

// A run with its history, and what the player saw and heard at each moment.
struct RememberedRun {
  struct Seen {
    Input input;  // that led here
    Picture picture;
    Samples sound{};
    size_t state = 0;
  };

  RememberedRun(const VerifiedCart& played, uint32_t seed, size_t capacity = History::default_capacity)
      : cart(played), random(seed), machine(power_on(cart, seed)), history(machine, capacity) {
    seen.push_back(look({}, {}));
  }

  [[nodiscard]] Seen look(const Input& input, const Samples& sound) const {
    return {input, scan_out(*cart, machine), sound, fingerprint(machine)};
  }

  void play(int frames) {
    Input input;
    for (int frame = 0; frame < frames && machine.status == Machine::Status::running; ++frame) {
      if (random() % 6 == 0) {
        input = {static_cast<uint16_t>(random() & random() & all_buttons), static_cast<int16_t>(random() % 128),
                 static_cast<int16_t>(random() % 128), static_cast<uint8_t>(random() % 4)};
      }
      const Output output = run_frame(cart, machine, input);
      history.add_frame(machine, output);
      seen.push_back(look(input, output.samples));
    }
  }

  void expect(uint64_t moment, const Samples& sound) const {
    CAPTURE(moment);
    const Seen now = look({}, sound);
    REQUIRE(now.state == seen[moment].state);
    REQUIRE(now.picture == seen[moment].picture);
    REQUIRE(now.sound == seen[moment].sound);
  }

  void go_back(uint64_t moment) {
    expect(moment, history.go_back(cart, moment, machine));
    seen.resize(moment + 1);
  }

  uint64_t any_moment() { return history.oldest() + random() % (history.newest() - history.oldest() + 1); }

  const VerifiedCart& cart;
  std::mt19937 random;
  Machine machine;
  History history;
  std::vector<Seen> seen;
};

TEST_CASE("in every bundled cart, a restored snapshot and the same input give the same state, picture and sound") {
  for (const std::string_view name : bundled_cart_names()) {
    const LoadedCart loaded = load_cart({std::string(name)});
    for (uint32_t seed = 0; seed < seed_count(1); ++seed) {
      CAPTURE(name);
      CAPTURE(seed);
      RememberedRun run(loaded.cart, seed);
      run.play(300);
      run.go_back(run.any_moment());
      run.play(300);
      REQUIRE(run.machine.status != Machine::Status::faulted);
      for (int trial = 0; trial < 6; ++trial) {
        const uint64_t start = run.any_moment();
        Machine recalled;
        const Samples sound = run.history.recall(loaded.cart, start, recalled);
        run.machine = restore_snapshot(loaded.cart, take_snapshot(recalled)).value();
        run.expect(start, sound);
        for (uint64_t moment = start + 1; moment <= std::min(start + 30, run.history.newest()); ++moment) {
          run.expect(moment, run_frame(loaded.cart, run.machine, run.seen[moment].input).samples);
        }
      }
    }
  }
}

TEST_CASE("a cart that uses its whole budget and keeps changing its RAM loses its oldest moments, and nothing else") {
  constexpr size_t capacity = 4'000'000;
  const LoadedCart loaded = cart_from_source(churning_cart);
  RememberedRun run(loaded.cart, 1, capacity);
  for (int frame = 0; frame < 90; ++frame) {
    run.play(1);
    REQUIRE(run.history.size() <= capacity);
  }
  CHECK(run.history.oldest() > 0);
  // A keyframe of a quarter of a megabyte comes every fourth frame, and no more than two are dropped at a time.
  CHECK(run.history.newest() - run.history.oldest() >= 4 * 10);
  while (run.history.newest() > run.history.oldest()) {
    run.go_back(run.history.newest() - 1);
  }
}

TEST_CASE("an idle cart's history stops growing too") {
  constexpr size_t capacity = 300'000;
  const LoadedCart loaded = cart_from_source("");
  Machine machine = power_on(loaded.cart, 0);
  History history(machine, capacity);
  size_t largest = 0;
  for (int frame = 0; frame < 50'000; ++frame) {
    history.add_frame(machine, run_frame(loaded.cart, machine, {}));
    largest = std::max(largest, history.size());
  }
  CHECK(largest <= capacity);
  const uint64_t oldest = history.oldest();
  CHECK(oldest > 0);
  history.recall(loaded.cart, oldest, machine);
  CHECK(machine.frame == oldest);
}

TEST_CASE("a history with room to spare keeps its reach, and not much more") {
  constexpr uint64_t reach = 3000;
  const LoadedCart loaded = cart_from_source("");
  Machine machine = power_on(loaded.cart, 0);
  History history(machine, History::default_capacity, reach);
  for (uint64_t frames = 1; frames <= 3 * reach; ++frames) {
    history.add_frame(machine, run_frame(loaded.cart, machine, {}));
    REQUIRE(history.newest() - history.oldest() >= std::min(frames, reach));
    REQUIRE(history.newest() - history.oldest() < reach * 5 / 4);
  }
}

TEST_CASE("history leads back through a jump, even to a map of another size") {
  const LoadedCart loaded = cart_from_source("var count = 0\nfn update() { count += random(9) }");
  RememberedRun run(loaded.cart, 2);
  run.play(5);
  run.machine = power_on(loaded.cart, 3);
  run.machine.map = {16, 16, Bytes(256)};
  run.history.add_jump(run.machine);
  run.seen.push_back(run.look({}, {}));
  run.play(5);
  for (uint64_t moment = 11; moment-- > 0;) {
    run.go_back(moment);
  }
}

TEST_CASE("a delta turns the old bytes into the new at any length, and holds little more than what changed") {
  std::mt19937 random(4);
  for (size_t size = 1; size < 1200; size += 7) {
    const Bytes before(size, 9);
    Bytes after = before;
    after.back() = after[random() % size] = 1;
    Bytes reference = before;
    const Bytes delta = catch_up(reference, after);
    Bytes rebuilt = before;
    apply_delta(delta, rebuilt);
    CHECK(reference == after);
    CHECK(rebuilt == after);
    CHECK(delta.size() <= 2 * (16 + 8));
  }
}

TEST_CASE("sound that is rewound runs backwards, is quieter, has no sharp edge and ends in silence") {
  Samples frame{};
  std::fill_n(frame.begin(), 100, 8000);
  TapeSound tape;
  const Samples heard = tape.backwards(frame);
  CHECK(heard[600] == 0);
  CHECK(heard[730] == doctest::Approx(5000).epsilon(0.01));
  for (size_t index = 1; index < heard.size(); ++index) {
    REQUIRE(std::abs(heard[index] - heard[index - 1]) < 1000);
  }
  CHECK(tape.backwards({}).back() == 0);
}

TEST_CASE("sound in slow motion is stretched over the frames that it takes") {
  Samples frame{};
  std::fill(frame.begin() + 400, frame.begin() + 500, 8000);
  TapeSound tape;
  CHECK(tape.slowed(frame, 0, 2) == Samples{});
  const Samples second = tape.slowed(frame, 1, 2);
  CHECK(std::count_if(second.begin(), second.end(), [](int sample) { return sample > 2500; }) == 200);
}

}  // namespace
}  // namespace mote
