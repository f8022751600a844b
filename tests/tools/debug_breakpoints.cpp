// Where the debugger stops, forward and back: on lines, on changes and on faults.
#include "debug_rig.hpp"

namespace mote {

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
  DebugRig rig("var n = 0\nfn update() {\n  for i in 0..4 {\n    n += 1\n  }\n}\n", {.limits = {.frames = 9}});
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
               {.limits = {.frames = 3},
                .listener = {.on_frame = [&](uint64_t /*frame*/, const Output& /*output*/) { ++frames_played; }}});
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
  CHECK(rig.step(Debugger::Step::back) == "29: foe.hp -= 1 }");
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
    CHECK(rig.run() == "0: count = next(count)");
    CHECK(rig.stack() == "update(count = 1, pair = [0, 0])");
    CHECK(rig.run() == "1: count = next(count)");
  }
  SUBCASE("in several") {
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
    CHECK(rig.step(Debugger::Step::over) == "2: / n }");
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

}  // namespace mote
