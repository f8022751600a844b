// How the debugger moves: by steps and pauses, forward and back.
#include <random>

#include "core/snapshot.hpp"
#include "debug_rig.hpp"
#include "formats/stored/replay_text.hpp"

namespace mote {
namespace {

using Step = Debugger::Step;

// `double` is inlined, and `sum_to` calls itself, so at least its inner calls are not.
constexpr std::string_view calling_cart = R"(var total = 0
fn double(n: int) -> int {
    var twice = n * 2
    return twice + 1
}
fn sum_to(n: int) -> int {
    if n == 0 {
        return 0
    }
    return n + sum_to(n - 1)
}
fn update() {
    var a = double(frame())
    var b = sum_to(2)
    total += a + b
}
fn draw() {
    clear(1)
}
)";

constexpr std::string_view task_cart = R"(var lit = 0
task blink(times: int) {
    for i in 0..times {
        lit += 1
        wait(10)
    }
}
task show(name: str) {
    var rounds = 2
    blink(rounds)
    print(name)
}
fn init() {
    start show("one")
    lit += 100
}
fn update() {
    clear(2)
}
)";

}  // namespace

TEST_CASE("stepping in visits each statement of a call, whether or not it is inlined") {
  DebugRig rig(calling_cart);
  REQUIRE(!rig.debugger.info().program().inlined_calls.empty());
  CHECK(rig.enter() == "0: var a = double(frame())");
  CHECK(rig.step(Step::in) == "0: var twice = n * 2");
  CHECK(rig.step(Step::in) == "0: return twice + 1");
  CHECK(rig.stack() == "double(n = 0, twice = 0) update()");
  CHECK(rig.step(Step::in) == "0: var b = sum_to(2)");
  for (int level = 0; level < 2; ++level) {
    CHECK(rig.step(Step::in) == "0: if n == 0 {");
    CHECK(rig.step(Step::in) == "0: return n + sum_to(n - 1)");
  }
  CHECK(rig.step(Step::in) == "0: if n == 0 {");
  CHECK(rig.stack() == "sum_to(n = 0) sum_to(n = 1) sum_to(n = 2) update(a = 1)");
  CHECK(rig.text_at(rig.frame(3).origin) == "sum_to(2)");
}

TEST_CASE("stepping over stays in the function, and goes on to the next hook and the next frame") {
  DebugRig rig(calling_cart);
  rig.enter();
  const std::vector<std::string> places{"0: var a = double(frame())", "0: var b = sum_to(2)", "0: total += a + b",
                                        "0: clear(1)", "1: var a = double(frame())"};
  for (size_t next = 1; next < places.size(); ++next) {
    CHECK(rig.step(Step::over) == places[next]);
  }
  CHECK(rig.value("total") == "4");
  for (size_t next = places.size() - 1; next-- > 0;) {
    CHECK(rig.step(Step::back) == places[next]);
  }
  CHECK(rig.value("total") == "0");
  CHECK(rig.step(Step::back) == places[0]);
  CHECK(rig.stop().hit.remark == "this is the start of the run");
}

TEST_CASE("stepping out leaves one call, or a hook for the next") {
  DebugRig rig(calling_cart);
  rig.break_at("var twice");
  rig.run();
  rig.clear_breakpoints();
  CHECK(rig.step(Step::out) == "0: var b = sum_to(2)");
  CHECK(rig.step(Step::out) == "0: clear(1)");
  CHECK(rig.step(Step::out) == "1: var a = double(frame())");
}

TEST_CASE("a loop comes back to its own line in each round, and an `else if` has a stop of its own") {
  DebugRig rig(R"(var n = 0
fn spin() {
    while true {
        n += 1
        if n == 0 {
        } else if n == 2 {
            return
        }
    }
}
fn init() {
    spin()
    n = 9
})");
  std::string trail = rig.enter();
  while (rig.step(Step::in) != "ended") {
    trail += rig.place().substr(2);
  }
  CHECK(trail ==
        "0: spin() while true { n += 1 if n == 0 { n == 2 { while true { n += 1 if n == 0 { n == 2 { return n = 9");
}

TEST_CASE("a step in a task goes over a wait to the task's next line, and back again") {
  DebugRig rig(task_cart);
  rig.break_at("wait(10)");
  CHECK(rig.run() == "0: wait(10)");
  CHECK(rig.stack() == "blink(times = 2, i = 0) show(name = \"one\", rounds = 2) init()");
  rig.clear_breakpoints();
  CHECK(rig.step(Step::over) == "10: for i in 0..times {");
  CHECK(rig.step(Step::over) == "10: lit += 1");
  CHECK(rig.stack() == "blink(times = 2, i = 1) show(name = \"one\", rounds = 2)");
  CHECK(rig.value("lit") == "101");
  CHECK(rig.step(Step::back) == "10: for i in 0..times {");
  CHECK(rig.step(Step::back) == "0: wait(10)");
  CHECK(rig.value("lit") == "1");
  CHECK(rig.step(Step::out) == "20: print(name)");
  CHECK(rig.step(Step::back) == "0: blink(rounds)");
  CHECK(rig.step(Step::back) == "0: var rounds = 2");
  CHECK(rig.step(Step::back) == "0: start show(\"one\")");
  CHECK(rig.step(Step::over) == "0: lit += 100");
}

TEST_CASE("a waiting task shows its calls and variables, and a step can follow it to its end") {
  DebugRig rig(task_cart);
  rig.break_at("clear(2)", {.condition = "frame() == 15"});
  rig.run();
  REQUIRE(rig.stop().stacks.size() == 2);
  CHECK(rig.stack(1) == "blink(times = 2, i = 1) show(name = \"one\", rounds = 2)");
  CHECK(rig.text_at(rig.stop().stacks[1].frames[0].origin).starts_with("10)"));
  CHECK(rig.step(Step::out, 1) == "20: print(name)");
  CHECK(rig.step(Step::over) == "21: clear(2)");
  CHECK(rig.stop().stacks.size() == 1);
}

TEST_CASE("a step back in a long frame finds the statement before, whether that is near or far") {
  DebugRig rig("fn toil() {\n  for i in 0..300_000 { }\n}\nfn init() {\n  toil()\n  clear(1)\n  clear(2)\n}");
  rig.break_at("clear(2)");
  rig.run();
  CHECK(rig.step(Step::back) == "0: clear(1)");
  CHECK(rig.step(Step::back) == "0: toil()");
}

TEST_CASE("a pause stops between frames when no code runs") {
  DebugRig rig("task idle() { wait(1000) }\nfn init() { start idle() }");
  rig.session.step();
  rig.debugger.work();
  rig.session.step();
  CHECK(rig.enter() == "1: ");
  CHECK(rig.stack(1) == "idle()");
  CHECK(rig.step(Step::back) == "0: wait(1000) }");
}

TEST_CASE("a pause needs no further frame, which a window that is paused or shows a fault does not play") {
  DebugRig rig("fn update() {\n  clear(1)\n  clear(6 / (2 - frame()))\n}");
  CHECK(rig.run() == "2: / (2 - frame()))");
  CHECK(rig.run() == "ended");
  rig.debugger.pause();
  CHECK(rig.place() == "2: clear(1)");
  CHECK(rig.step(Step::back) == "1: clear(6 / (2 - frame()))");
}

TEST_CASE("a stop in a frame that is no longer kept moves to the oldest that is") {
  DebugRig rig("var bulk: [u8; 900_000]\nfn update() {\n  bulk[0] = 1\n}");
  rig.enter();
  Machine machine = rig.stop().machine;
  for (int jump = 1; jump < 200 && rig.stop().hit.moment.frame == 0; ++jump) {
    std::fill_n(&machine.ram[data_address], 900'000, jump);
    rig.debugger.add_frame(machine, {});
  }
  const uint64_t oldest = rig.stop().hit.moment.frame;
  REQUIRE(rig.stop().hit.remark == "no earlier frame is kept");
  CHECK(rig.value("bulk[1]") == std::to_string(oldest));
  CHECK(rig.step(Step::over) == std::to_string(oldest + 1) + ": bulk[0] = 1");
}

TEST_CASE("a log of frames that has lost its oldest frames still has the input of each that it keeps") {
  const LoadedCart loaded = cart_from_source("var sum = 0\nfn update() { sum += held_buttons() }");
  const auto input_of = [](uint64_t frame) { return Input{.buttons = static_cast<uint16_t>(frame % 1000)}; };
  Machine machine = power_on(loaded.cart, 0);
  FrameLog log(100'000);
  for (uint64_t frame = 0; frame < 5000; ++frame) {
    log.add(machine, input_of(frame), false, 0);
    run_frame(loaded.cart, machine, input_of(frame));
  }
  REQUIRE(log.begin() > 0);
  REQUIRE(log.end() == 5000);
  for (const uint64_t frame : {log.begin(), log.end() - 1}) {
    CHECK(log.input(frame) == input_of(frame));
    CHECK(log.machine_for(frame, loaded.cart).frame == frame);
  }
}

TEST_CASE("going back to any frame of a long run with restarts finds the machine that was played") {
  Replay replay;
  std::mt19937 random(5);
  for (int frame = 0; frame < 3000; ++frame) {
    replay.add_frame({.buttons = static_cast<uint16_t>(random() & all_buttons)});
    if (random() % 400 == 0) {
      replay.add_restart();
    }
  }
  DebugRig rig(R"(save var sum = 0
fn update() {
    sum = sum * 31 + held_buttons() + random(100)
    commit()
    if sum % 97 == 0 {
        clear(sum)
    }
})",
               {.script = {.replay = replay, .end_with_replay = true}});
  rig.break_at("clear(sum)");
  std::vector<std::pair<Moment, uint64_t>> visits;
  while (visits.size() < 20) {
    REQUIRE(rig.run() != "ended");
    CHECK(rig.value("sum") == std::to_string(peek<int32_t>(&rig.session.machine().ram[data_address])));
    visits.emplace_back(rig.stop().hit.moment, state_hash(rig.stop().machine));
  }
  REQUIRE(rig.stop().machine.frame < rig.stop().hit.moment.frame);
  for (visits.pop_back(); !visits.empty(); visits.pop_back()) {
    rig.reverse();
    CHECK(visits.back() == std::pair(rig.stop().hit.moment, state_hash(rig.stop().machine)));
  }
}

}  // namespace mote
