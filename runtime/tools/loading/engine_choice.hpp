// Which engine runs a cart.
#pragma once

#include "core/verifier.hpp"

namespace mote {

enum class EngineChoice : uint8_t { fastest, interpreter, jit };

// Throws a Refusal when the JIT is asked for by name and cannot run here.
void choose_engine(VerifiedCart& cart, EngineChoice choice);

}  // namespace mote
