// How the debugger moves: by steps, to breakpoints and to changes, forward and back.
#include <random>

#include "core/snapshot.hpp"
#include "debug_rig.hpp"
#include "studio/replay_text.hpp"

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

TEST_CASE("a breakpoint moves down to code, takes a column, and says what is wrong with it") {
  DebugRig rig("var n = 0\nfn update() {\n  // a comment\n  if n < 0 { n = 7 }\n  n = -1\n}\n// the end\n");
  CHECK(rig.break_at("the end").problem == "the cart has no code at this line or below it");
  CHECK(rig.break_at("n = -1", {.condition = "m > 1"}).problem.starts_with("unknown name `m`"));
  CHECK(rig.break_at("n = -1", {.condition = "m > 2"}).problem.starts_with("unknown name `m`"));
  CHECK(rig.break_at("n = -1", {.condition = "n"}).problem.starts_with("expected `bool`, found `int`"));
  CHECK(rig.break_at("n = -1", {.hit_count = "two"}).problem.starts_with("a hit count is a whole number"));
  CHECK(rig.break_at("a comment").place.line == 4);
  CHECK(rig.run() == "0: if n < 0 { n = 7 }");
  rig.break_at("n = 7", {.column = 5});
  CHECK(rig.run() == "1: n = 7 }");
}

TEST_CASE("conditions and hit counts pick the same stops in both directions") {
  DebugRig rig("var n = 0\nfn update() {\n  for i in 0..4 {\n    n += 1\n  }\n}\n", {.frames = 9});
  rig.break_at("n += 1", {.condition = "i == 2 && frame() % 2 == 0", .hit_count = "3"});
  for (const int frame : {4, 6}) {
    rig.run();
    CHECK(rig.value("n") == std::to_string(frame * 4 + 2));
  }
  CHECK(rig.reverse() == "4: n += 1");
  CHECK(rig.reverse() == "0: for i in 0..4 {");
  CHECK(rig.run() == "4: n += 1");
  rig.break_at("for i", {.condition = "i == 3"});
  CHECK(rig.run() == "4: for i in 0..4 {");
  CHECK(rig.value("n") == "20");
  rig.break_at("n += 1", {.condition = "1 / i == 9"});
  CHECK(rig.run() == "5: n += 1");
  CHECK(rig.stop().hit.remark == "the condition `1 / i == 9` failed: division by zero");
}

TEST_CASE("prints, log points, sound and commits happen once and in order, however often their frames run") {
  int frames_played = 0;
  DebugRig rig("save var n = 0\nfn update() {\n  print(\"a{n}\")\n  n += 1\n  commit()\n  print(\"b{n}\")\n}\n",
               {.frames = 3, .on_frame = [&](uint64_t /*frame*/, const Output& /*output*/) { ++frames_played; }});
  const BreakpointRequest log{.line = 4, .log_message = "{[n, 1]} {\"x\"} {oops"};
  rig.debugger.set_breakpoints(0, {log, {.line = 6, .condition = "n == 2"}});
  CHECK(rig.run() == "1: print(\"b{n}\")");
  const std::string so_far = "a0\nlog [0, 1] x {oops\nb1\na1\nlog [1, 1] x {oops\n";
  CHECK(rig.printed == so_far);
  CHECK(rig.reverse() == "0: print(\"a{n}\")");
  CHECK(rig.run() == "1: print(\"b{n}\")");
  CHECK(rig.printed == so_far);
  CHECK(rig.run() == "ended");
  CHECK(rig.printed == so_far + "b2\na2\nlog [2, 1] x {oops\nb3\n");
  CHECK(frames_played == 3);
}

TEST_CASE("a data breakpoint stops just after each change, forward and back, and names the part that changed") {
  DebugRig rig(R"(struct Foe { x: fix, hp: int }
var foes: [Foe; 3]
fn hurt(foe: ref Foe) { foe.hp -= 1 }
fn update() {
    foes[0].x += 0.5
    foes[1].hp = foes[1].hp
    if frame() % 30 == 29 { hurt(foes[1]) }
})");
  rig.enter();
  rig.watch("foes[1]");
  CHECK(rig.run() == "29: foe.hp -= 1 }");
  CHECK(rig.stack() == "hurt(foe = { x: 0, hp: -1 }) update()");
  CHECK(rig.stop().hit.remark == "`foes[1].hp` changed from 0 to -1");
  CHECK(rig.run() == "59: foe.hp -= 1 }");
  CHECK(rig.reverse() == "29: foe.hp -= 1 }");
  CHECK(rig.step(Step::back) == "29: foe.hp -= 1 }");
  CHECK(rig.value("foe.hp") == "0");
  rig.watch("foes[0].x", {.condition = "foes[0].x >= 40"});
  CHECK(rig.run() == "79: foes[0].x += 0.5");
  rig.watch("screen[0]");
  CHECK(rig.run() == "ended");
}

TEST_CASE("a data breakpoint on a local is deaf to whatever else uses its place") {
  constexpr std::string_view source = R"(fn next(n: int) -> int { return n + 1 }
fn update() {
    {
        var count = 0
        var pair = [0, 0]
        clear(0)
        count = next(count)
        pair[1] = 5
    }
    var other = 7
    var others = [1, 2]
    other += others[1]
})";
  DebugRig rig(source);
  rig.break_at("clear(0)");
  rig.run();
  rig.clear_breakpoints();
  SUBCASE("in a register") {
    rig.watch("count");
    CHECK(rig.run() == "0: + 1 }");
    CHECK(rig.stack() == "next(n = <optimised away>) update(count = 1, pair = [0, 0])");
    CHECK(rig.value("n + 1") == "error: `n` is optimised away here");
    CHECK(rig.run() == "1: + 1 }");
  }
  SUBCASE("on the stack") {
    rig.watch("pair");
    CHECK(rig.run() == "0: pair[1] = 5");
    CHECK(rig.run() == "1: pair[1] = 5");
  }
}

TEST_CASE("a fault stops before its instruction, and can be left backward but not by a step forward") {
  DebugRig rig(
      "var left = 3\nfn share(n: int) -> int { return 60 / n }\nfn update() {\n  left -= 1\n  clear(share(left))\n}");
  SUBCASE("when asked to") {
    CHECK(rig.run() == "2: / n }");
    CHECK(rig.stop().hit.remark == "division by zero");
    CHECK(rig.stack() == "share(n = 0) update()");
    CHECK(rig.step(Step::over) == "2: / n }");
    rig.watch("left");
    CHECK(rig.reverse() == "2: left -= 1");
    CHECK(rig.run() == "2: / n }");
    CHECK(rig.run() == "ended");
  }
  SUBCASE("and not otherwise") {
    rig.debugger.stop_at_faults(false);
    CHECK(rig.run() == "ended");
  }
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
  CHECK(rig.enter() == "1: ");
  CHECK(rig.stack(1) == "idle()");
  CHECK(rig.step(Step::back) == "0: wait(1000) }");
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
               {.replay = replay, .end_with_replay = true});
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
