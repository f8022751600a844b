// What the targets do with an input that was accepted.
#pragma once

#include <string_view>

#include "core/diagnostic.hpp"
#include "core/machine.hpp"
#include "fuzz/targets/targets.hpp"

namespace mote::fuzzing {

// Throws a Refusal for a flaw.
VerifiedCart verified_or_refused(Cart cart);

// Plays two short frames and the tools' hooks on both engines, which must agree, and shows the picture and any fault.
void play_on_both_engines(const VerifiedCart& cart, const Machine& start);

// For a program that the compiler or the assembler made: it verifies, survives as assembly and plays.
void try_built_program(const Program& program);

void require_printable(std::string_view text);

// For a step that may not refuse, since it reads what Mote itself wrote or has accepted.
auto without_refusal(const auto& step) {
  try {
    return step();
  } catch (const Refusal& refusal) {
    throw std::logic_error("an unexpected refusal: " + render(refusal.diagnostics.front()));
  }
}

}  // namespace mote::fuzzing
