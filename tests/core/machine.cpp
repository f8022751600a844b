// The steps of a frame, and the calls that reach the console itself: input, chance, the map, bots and tests.
#include <array>

#include "core/running_cart.hpp"
#include "core/snapshot.hpp"

namespace mote {
namespace {

Input holding(Button button) { return {.buttons = bit(button)}; }

TEST_CASE("a fault keeps its message and call stack, and the machine then stands still") {
  RunningCart rig(R"(var row: [int; 2]
                     fn inner(i: int) { row[i] = 1 }
                     fn outer() { inner(frame() + 1) }
                     fn update() { outer() }
                     fn draw() { print("drawn") })");
  CHECK(rig.play() == Lines{"drawn"});
  CHECK(rig.play().empty());
  CHECK(rig.machine.status == Machine::Status::faulted);
  CHECK(rig.machine.fault.message == "index 2 is out of range: the length is 2");
  CHECK(rig.stack() == Lines{"inner:2", "outer:3", "update:4"});
  const uint64_t stopped = state_hash(rig.machine);
  rig.play(holding(Button::a));
  CHECK(state_hash(rig.machine) == stopped);
}

TEST_CASE("`quit` ends the frame at once, and keeps what came before it") {
  RunningCart rig(
      "save var n = 1\nfn update() { commit(); print(\"a\"); quit(); print(\"b\") }\nfn draw() { print(\"c\") }");
  CHECK(rig.play() == Lines{"a"});
  CHECK(rig.output.commit.has_value());
  CHECK(rig.machine.status == Machine::Status::quit);
  CHECK(rig.play().empty());
}

TEST_CASE("a button is pressed and released for one frame each, and `init` sees none") {
  RunningCart rig(R"(fn init() { print("{held_buttons()}") }
                     fn update() { print("{int(held(.b))}{int(pressed(.b))}{int(released(.b))} {held_buttons()}") })");
  CHECK(rig.play(holding(Button::b)) == Lines{"0", "110 32"});
  CHECK(rig.play({.buttons = 33}) == Lines{"100 33"});
  CHECK(rig.play(holding(Button::select)) == Lines{"001 512"});
  CHECK(rig.play() == Lines{"000 0"});
  CHECK(rig.play(holding(Button::b)) == Lines{"110 32"});
}

TEST_CASE("the pointer and typed text reach the cart") {
  RunningCart rig(R"(fn update() {
      print("{pointer_x()},{pointer_y()} {int(pointer_held())}{int(pointer_pressed())} {int(pointer_held(1))}{int(pointer_pressed(1))} {typed()}")
  })");
  CHECK(rig.play({.pointer_x = -3, .pointer_y = 200, .pointer_buttons = 1, .typed = 'q'}) == Lines{"-3,200 11 00 113"});
  CHECK(rig.play({.pointer_buttons = 3}) == Lines{"0,0 10 11 0"});
}

TEST_CASE("the generator is SplitMix64, and `seed_random` starts it again") {
  // From seed 0 its published outputs start with 0xE220, 0x6E78 and 0x06C4.
  const std::string source =
      R"(fn update() { print("{random(65536)} {raw(random_fix())} {random(65536)}"); seed_random(0) })";
  const Lines from_zero{"57888 28280 1732"};
  CHECK(RunningCart(source, 0).play() == from_zero);
  RunningCart other(source, 1);
  CHECK(other.play() != from_zero);
  CHECK(other.play() == from_zero);
}

TEST_CASE("random numbers are spread evenly below their limit") {
  RunningCart rig(R"(fn init() {
      var counts: [int; 6]
      for i in 0..60000 { counts[random(6)] += 1 }
      for count in counts { assert(abs(count - 10000) < 400) }  // over four standard deviations
      print("{random(0)} {random(-5)} {random(1)} {random_fix(0)}")
  })");
  CHECK(rig.play() == Lines{"0 0 0 0"});
}

TEST_CASE("a cart changes its own copy of the map, and can take the changes back") {
  const char* source = R"(fn init() {
      set_cell(15, 1, .wall)
      print("{map_width()}x{map_height()} {cell_at(15, 1)} {cell_at(0, 2)} {cell_at(-1, 0)} {cell_at(0, 32)}")
      reset_map()
      print("{cell_at(15, 1)}")
      set_cell(16, 0, .wall)
  })";
  Cart cart{.program = compile_text(source, {.cells = {"empty", "wall"}}).program,
            .legend = {{}, {}},
            .map = {16, 32, Bytes(512)}};
  cart.map.cells[32] = 1;
  RunningCart rig(cart);
  CHECK(rig.play() == Lines{"16x32 wall wall empty empty", "empty"});
  CHECK(rig.machine.fault.message == "the cell 16,0 is outside the map");
}

TEST_CASE("a bot gives buttons, and has no say in messages or chance") {
  RunningCart rig(R"(var plan = 0
                     fn autoplay() -> int {
                         print("thinking {random(9)}")
                         plan += 1
                         return 0x10000 | 0x400 | plan
                     })");
  CHECK(run_autoplay(rig.cart, rig.machine) == 0);
  rig.play();
  const uint64_t random_state = rig.machine.random_state;
  CHECK(run_autoplay(rig.cart, rig.machine) == 1);
  CHECK(run_autoplay(rig.cart, rig.machine) == 2);
  CHECK(rig.machine.random_state == random_state);
  CHECK(rig.machine.frame == 1);
}

// Runs a test's body on a game that walks right and announces each fifth step.
RunningCart after_test(const std::string& body) {
  const Compilation compiled = compile_text(R"(var x = 0
      fn init() { x = 100 }
      fn update() {
          var litter = [x; 50]
          if held(.right) { x += 1 }
          if held(.right) && x % 5 == 0 { event("step {x}") }
          if pressed(.a) { for i in 0..50000 {} }
          if pressed(.b) { advance() }
          print("step 0")
      }
      test "a" { )" + body + " }");
  RunningCart rig(Cart{.program = compiled.program});
  run_test(rig.cart, rig.machine, compiled.tests.at(0).function);
  return rig;
}

TEST_CASE("a test advances frames after `init`, and keeps its own locals") {
  const RunningCart rig = after_test(R"(var mine = [7; 50]
      advance(10, hold: bit(.right))
      advance()
      advance(0, hold: bit(.right))
      fail("{x} {frame()} {mine[49]} {happened("step")} {happened("step 105")} {happened("ste")} {happened("step 0")}"))");
  CHECK(rig.machine.fault.message == "110 11 7 2 1 0 0");
}

TEST_CASE("`advance` gives the cycles of its costliest frame") {
  const RunningCart rig = after_test(R"(var quiet = advance(3)
      fail("{(advance(3, hold: bit(.a)) - quiet) / 1000}"))");
  CHECK(rig.machine.fault.message == "50");
}

TEST_CASE("a fault in an advanced frame has the test at the end of its stack") {
  const RunningCart rig = after_test("advance(5, hold: bit(.b))");
  CHECK(rig.machine.fault.message == "`advance` works only in a `test` block");
  CHECK(rig.stack() == Lines{"update:8", "test \"a\":11"});
}

}  // namespace
}  // namespace mote
