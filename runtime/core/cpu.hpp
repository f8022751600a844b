// The CPU: runs verified bytecode. Its registers and return addresses last for one call from the console, so they
// are no part of the machine's state, and no address reaches them.
#pragma once

#include "core/system_call.hpp"

namespace mote {

inline constexpr int max_call_depth = 4096;

// Runs `function` until it returns, and gives its result; or until the cart quits or faults, and gives 0.
int32_t execute(Context& context, uint32_t function);

}  // namespace mote
