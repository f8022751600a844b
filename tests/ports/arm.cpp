// The core compiled for 64-bit Arm, where `char` is unsigned, and run under qemu.
#include "cli/workplace.hpp"
#include "formats/carts/packed_cart.hpp"
#include "formats/stored/replay_text.hpp"
#include "platform/files.hpp"
#include "ports/arm/tape.hpp"

namespace mote {
namespace {

TEST_CASE_FIXTURE(Workplace, "the replay that wins Corefall has the same events and state hash on Arm") {
  output_of("build -o corefall.png");
  const std::string native = output_of(
      "run corefall.png --headless --autoplay --seed 1 --until win --frames 108000 --record win --events --hash");
  REQUIRE(mentions(native, " win\n"));

  const Replay replay = parse_replay("win", read("win"));
  Tape tape{unpack_cart("corefall.png", as_bytes(read("corefall.png"))).cart, replay.seed.value()};
  for (const Replay::Stretch& stretch : replay.stretches) {
    tape.frames.insert(tape.frames.end(), stretch.frames, stretch.input);
  }
  Process arm({{"qemu-aarch64", MOTE_ARM_PLAYER, write("tape", as_text(to_bytes(tape)))}});
  REQUIRE(eventually([&] { return !arm.running(); }, 900));
  CHECK(arm.wait().output == native);
}

}  // namespace
}  // namespace mote
