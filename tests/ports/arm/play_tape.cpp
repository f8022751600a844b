// Plays a tape, and prints what `mote run --events --hash` would.
#include <cinttypes>
#include <cstdio>
#include <fstream>
#include <iterator>

#include "core/snapshot.hpp"
#include "tape.hpp"

int main(int /*count*/, char** arguments) {  // NOLINT(bugprone-exception-escape): a bad tape may end it in any way
  using namespace mote;
  std::ifstream file(arguments[1], std::ios::binary);
  const Tape tape = from_bytes<Tape>(Bytes(std::istreambuf_iterator<char>(file), {})).value();
  const auto cart = std::get<VerifiedCart>(VerifiedCart::verify(tape.cart));
  Machine machine = power_on(cart, tape.seed);
  for (const Input& input : tape.frames) {
    for (const Message& message : run_frame(cart, machine, input).messages) {
      if (message.kind == Message::Kind::event) {
        std::printf("%" PRIu32 " %s\n", machine.frame - 1, message.text.c_str());
      }
    }
  }
  std::printf("%016" PRIx64 "\n", state_hash(machine));
}
