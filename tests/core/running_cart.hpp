// A machine with a cart made from a few lines of source or assembly.
#pragma once

#include <doctest/doctest.h>

#include "core/machine.hpp"
#include "lang/assembly.hpp"
#include "lang/compiler.hpp"
#include "support/lines.hpp"

namespace mote {

inline Compilation compile_text(const std::string& source, AssetNames assets = {}) {
  return compile(
      {.read = [&](const std::string& /*path*/) { return source; }, .assets = std::move(assets), .with_tests = true});
}

struct RunningCart {
  explicit RunningCart(const Cart& made, uint64_t seed = 0, const SaveData& save = {})
      : cart(std::get<VerifiedCart>(VerifiedCart::verify(made))), machine(power_on(cart, seed, save)) {}
  explicit RunningCart(const std::string& source, uint64_t seed = 0, const SaveData& save = {})
      : RunningCart(Cart{.program = compile_text(source).program}, seed, save) {}

  // Runs a frame, and gives its messages.
  Lines play(const Input& input = {}) {
    output = run_frame(cart, machine, input);
    Lines lines;
    for (const Message& message : output.messages) {
      lines.push_back(message.text);
    }
    return lines;
  }

  // Each call of the fault's stack, as `function:line`.
  [[nodiscard]] Lines stack() const {
    Lines calls;
    for (const uint32_t call : machine.fault.stack) {
      for (const SourceFrame& frame : cart->program.source_frames(call)) {
        calls.push_back(std::string(frame.function) + ":" + std::to_string(frame.origin.line));
      }
    }
    return calls;
  }

  VerifiedCart cart;
  Machine machine;
  Output output;
};

}  // namespace mote
