// A snapshot is the whole machine, and no bytes restore as a machine that is unsafe to run.
#include "core/snapshot.hpp"

#include <functional>
#include <random>

#include "core/running_cart.hpp"
#include "core/scanout.hpp"
#include "support/seeds.hpp"

namespace mote {
namespace {

// Uses every part of the machine's state, and has a task and a beep under way.
RunningCart busy_game() {
  const char* source = R"(
      var x = 0
      task wander(stride: int) {
          while true {
              x += stride + random(3)
              wait(3)
          }
      }
      fn init() { start wander(2); camera(5, 5); clip(1, 1, 120, 120) }
      fn update() {
          if pressed(.a) { beep([300 + x, 400]) }
          if released(.a) { set_cell(x % 16, 0, .wall) }
          print("{x} {frame()} {cell_at(frame() % 16, 0)}")
      }
      fn draw() { circle(x % 128, 60, 9, frame()) })";
  RunningCart rig(Cart{.program = compile_text(source, {.cells = {"empty", "wall"}}).program,
                       .palettes = {{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15}},
                       .legend = {{}, {}},
                       .map = {16, 16, Bytes(256)}},
                  77);
  for (int frame = 0; frame < 20; ++frame) {
    rig.play({.buttons = frame % 7 >= 4 ? bit(Button::a) : uint16_t{0}});
  }
  return rig;
}

TEST_CASE("a restored machine given the same input has the same messages, sound, picture and state") {
  RunningCart original = busy_game();
  RunningCart restored(*original.cart);
  restored.machine = restore_snapshot(restored.cart, take_snapshot(original.machine)).value();
  bool sounded = false;
  for (int frame = 0; frame < 40; ++frame) {
    const Input input{.buttons = frame % 9 < 2 ? bit(Button::a) : uint16_t{0}};
    CHECK(restored.play(input) == original.play(input));
    CHECK(restored.output.samples == original.output.samples);
    CHECK(scan_out(*restored.cart, restored.machine) == scan_out(*original.cart, original.machine));
    sounded = sounded || original.output.samples != Samples{};
  }
  CHECK(sounded);
  CHECK(state_hash(restored.machine) == state_hash(original.machine));
  restored.machine.ram.back() ^= 1;
  CHECK(state_hash(restored.machine) != state_hash(original.machine));
}

TEST_CASE("a snapshot that is cut short or has bytes over is refused") {
  const RunningCart rig = busy_game();
  Bytes bytes = take_snapshot(rig.machine);
  for (size_t size = 0; size < bytes.size(); size += size < 8 || size > rig.machine.ram.size() ? 1 : 997) {
    CHECK_FALSE(restore_snapshot(rig.cart, ByteView(bytes).first(size)));
  }
  bytes.push_back(0);
  CHECK_FALSE(restore_snapshot(rig.cart, bytes));
}

TEST_CASE("a snapshot of a state that the cart cannot have is refused") {
  const RunningCart rig = busy_game();
  const std::vector<std::function<void(Machine&)>> damages{
      [](Machine& machine) { machine.ram.pop_back(); },
      [](Machine& machine) { machine.map.cells[0] = 2; },
      [](Machine& machine) { machine.map.width = 17; },
      [](Machine& machine) { machine.pen.clip.right = 129; },
      [](Machine& machine) { machine.beeper.music = 1; },
      [](Machine& machine) { machine.status = static_cast<Machine::Status>(3); },
      [](Machine& machine) { machine.fault.stack = {1'000'000}; },
  };
  for (const auto& damage : damages) {
    Machine machine = rig.machine;
    damage(machine);
    CHECK_FALSE(restore_snapshot(rig.cart, take_snapshot(machine)));
  }
}

TEST_CASE("a snapshot with any byte changed is refused, or plays on as a sound machine") {
  RunningCart rig = busy_game();
  const Bytes intact = take_snapshot(rig.machine);
  const size_t after_ram = intact.size() - rig.machine.ram.size();
  const uint32_t seeds = seed_count(500);
  uint32_t refused = 0;
  for (uint32_t seed = 0; seed < seeds; ++seed) {
    CAPTURE(seed);
    std::mt19937 random(seed);
    Bytes bytes = intact;
    const size_t position = bytes.size() - 1 - random() % after_ram;
    bytes[position] = static_cast<uint8_t>(random());
    if (const auto machine = restore_snapshot(rig.cart, bytes)) {
      rig.machine = *machine;
      rig.play();
      CHECK(restore_snapshot(rig.cart, take_snapshot(rig.machine)).has_value());
    } else {
      ++refused;
    }
  }
  CHECK(refused > 0);
  CHECK(refused < seeds);
}

}  // namespace
}  // namespace mote
