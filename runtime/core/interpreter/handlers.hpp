// The machine code that stands for each decoded instruction.
#pragma once

#include "core/interpreter/step.hpp"

namespace mote::interpreter {

// Runs one instruction, and leaves the cursor in the Run.
Handler single_handler(Op op);

// Runs `op`, and the `next` with it where the two are a common pair. It may go on through any number of instructions
// before it leaves the cursor in the Run.
Handler fast_handler(Op op, Op next);

}  // namespace mote::interpreter
