// The profiler's counts, against the costs in the table of instructions and the cycles that frames report.
#include "tools/profile/profile.hpp"

#include <doctest/doctest.h>

#include <numeric>

#include "source_cart.hpp"

namespace mote {
namespace {

// Also checks what holds of every profile.
Profile profile_of(const LoadedCart& loaded, int frames) {
  Profiler profiler(loaded.cart);
  Machine machine = power_on(loaded.cart, 0);
  Machine plain = machine;
  int64_t cycles = 0;
  for (int frame = 0; frame < frames; ++frame) {
    const Input input{.buttons = frame % 20 == 0 ? bit(Button::start) : bit(Button::right)};
    profiler.run(machine, input);
    cycles += run_frame(loaded.cart, plain, input).cycles;
  }
  Profile profile = summarise(profiler);
  const auto own = [](int64_t sum, const auto& entry) { return sum + entry.second.own; };
  CHECK(profile.cycles == cycles);
  CHECK(std::accumulate(profile.functions.begin(), profile.functions.end(), int64_t{0}, own) == cycles);
  CHECK(std::accumulate(profile.lines.begin(), profile.lines.end(), int64_t{0}, own) == cycles);
  return profile;
}

}  // namespace

TEST_CASE("a profile of any bundled cart adds up to the cycles of its frames") {
  for (const std::string_view name : bundled_cart_names()) {
    CAPTURE(name);
    CHECK(profile_of(load_cart({std::string(name)}), 60).cycles > 0);
  }
}

TEST_CASE("an inlined function and a call of the console's count as functions of their own") {
  const LoadedCart loaded = cart_from_source(R"(var n = 0
fn bump() { n += 1 }
fn update() {
    for i in 0..10 {
        bump()
    }
    n = frame()
})");
  REQUIRE(loaded.cart->program.inlined_calls.size() == 1);
  const Profile profile = profile_of(loaded, 2);
  // In each frame, ten times a load, an add and a store; and one `sys` of 2 cycles with a store after it.
  CHECK(profile.functions.at("bump") == Profile::Cost{60, 60});
  CHECK(profile.functions.at("mote.frame") == Profile::Cost{4, 4});
  CHECK(profile.functions.at("update") == Profile::Cost{profile.cycles - 64, profile.cycles});
  CHECK(profile.lines.at({0, 2}) == Profile::Cost{60, 60});
  CHECK(profile.lines.at({0, 5}) == Profile::Cost{0, 60});
  CHECK(profile.lines.at({0, 7}) == Profile::Cost{6, 6});
  CHECK(folded_stacks(profile) ==
        "update " + std::to_string(profile.cycles - 64) + "\nupdate;bump 60\nupdate;mote.frame 4\n");
}

TEST_CASE("recursion counts each cycle once, in few stacks") {
  const Profile profile = profile_of(cart_from_source(R"(fn ping(n: int) -> int {
    var pad: [int; 200]
    return n < 2 ? n : pong(n - 1) + pong(n - 2)
}
fn pong(n: int) -> int {
    var pad: [int; 200]
    return n < 2 ? n : ping(n - 1) + ping(n - 2)
}
fn init() { clear(ping(20)) })"),
                                     1);
  const Profile::Cost init = profile.functions.at("init");
  const int64_t ping = profile.functions.at("ping").total;
  CHECK(init.total == profile.cycles);
  CHECK(ping == init.total - init.own - profile.functions.at("mote.clear").own);
  // Only the outermost `ping` runs outside every `pong`, and takes under 100 cycles.
  CHECK(profile.functions.at("pong").total < ping);
  CHECK(profile.functions.at("pong").total > ping - 100);
  CHECK(profile.stacks.size() == 6);
}

TEST_CASE("a profile counts tasks under the scheduler, and a frame that faults up to its fault") {
  const Profile profile = profile_of(cart_from_source(R"(var zero = 0
task fuse() {
    wait(2)
    clear(1 / zero)
}
fn init() { start fuse() })"),
                                     5);
  CHECK(profile.lines.at({0, 4}).own == 6);  // `set`, `load32` and `div`
  CHECK(profile.lines.at({0, 0}).own > 0);
  CHECK(profile.stacks.at("mote.run_tasks;mote.resume_task;fuse") > 6);
}

}  // namespace mote
