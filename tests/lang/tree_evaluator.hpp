// Runs a program straight from its checked tree. It shares nothing with the passes, the generator or the CPU.
#pragma once

#include <optional>

#include "lang/compiler.hpp"
#include "support/lines.hpp"

namespace mote::testing {

// What the program prints in that many frames, and then `fault` if it faults. Nothing if it runs for too long or too
// deep, as the machine has limits of its own for that. The request must be one that compiles.
std::optional<Lines> evaluate_tree(const CompileRequest& request, int frames);

}  // namespace mote::testing
