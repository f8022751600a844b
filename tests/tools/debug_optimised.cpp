// What the debugger shows of code that the passes have rewritten.
#include "tools/debug_rig.hpp"

namespace mote {
namespace {

constexpr std::string_view moving_source = R"(struct V { x: int, y: int }
var out = 0
fn add(a: V, b: V) -> V {
    return { x: a.x + b.x, y: a.y + b.y }
}
fn sum(items: [int]) -> int {
    return items[0] + items[1]
}
fn update() {
    var p = V { x: 1 }
    var _rounds = 0
    for i in 0..3 {
        var _before = p
        p = add(p, { x: 2, y: frame() + 5 })
        _rounds += 1
    }
    var pair = [p.x, p.y]
    out = sum(pair)
    if out < 0 { _rounds = 0 }
    clear(0)
})";

TEST_CASE(
    "a struct in registers, a variable that nothing reads and an inlined call's parameters all have their values") {
  DebugRig rig(moving_source);
  rig.break_at("return { x");
  rig.run();
  rig.run();
  CHECK(rig.stack() ==
        "add(a = { x: 3, y: 5 }, b = { x: 2, y: 5 }) "
        "update(p = { x: 3, y: 5 }, _rounds = 1, i = 1, _before = { x: 3, y: 5 })");
  CHECK(rig.value("add(a, b).y + a.x") == "13");
  rig.clear_breakpoints();
  rig.break_at("return items");
  rig.run();
  CHECK(rig.stack() == "sum(items = [7, 15]) update(p = { x: 7, y: 15 }, _rounds = 3, pair = [7, 15])");
  CHECK(rig.value("items[1] * items.len") == "30");
}

TEST_CASE("a step comes to each statement in its turn, though it has left no code") {
  DebugRig rig(moving_source);
  rig.break_at("_rounds += 1");
  rig.run();
  rig.clear_breakpoints();
  CHECK(rig.step(Debugger::Step::over) == "0: for i in 0..3 {");
  CHECK(rig.step(Debugger::Step::over) == "0: var _before = p");
  CHECK(rig.step(Debugger::Step::back) == "0: for i in 0..3 {");
  rig.break_at("_rounds = 0 }");
  rig.break_at("clear(0)");
  CHECK(rig.run() == "0: clear(0)");
}

TEST_CASE("a data breakpoint sees a field change in its register") {
  DebugRig rig(moving_source);
  rig.break_at("var _rounds");
  rig.run();
  rig.clear_breakpoints();
  rig.watch("p.y");
  CHECK(rig.run().starts_with("0: p = add"));
  CHECK(rig.stop().hit.remark == "`p.y` changed from 0 to 5");
  rig.run();
  CHECK(rig.stop().hit.remark == "`p.y` changed from 5 to 10");
}

}  // namespace
}  // namespace mote
