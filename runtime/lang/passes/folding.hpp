// Works out one instruction from what is known of its operands.
#pragma once

#include "lang/passes/passes.hpp"

namespace mote::lang::ir {

// Gives a value that is the same as the instruction's, if there is one, or `zero` for a check that passes. Otherwise
// it gives `none`, and may have put the instruction in a simpler form. What would fault is left to do so.
Value fold(Body& body, Value value, const Surroundings& surroundings);

}  // namespace mote::lang::ir
