// Keeps a body's graph of blocks in order.
#pragma once

#include "lang/ir/body.hpp"

namespace mote::lang::ir {

// Drops the blocks that cannot be reached and the instructions that were replaced, and joins blocks that always run
// together. It then numbers the blocks so that only a loop jumps backward, and finds their dominators and loops.
void tidy(Body& body);

}  // namespace mote::lang::ir
