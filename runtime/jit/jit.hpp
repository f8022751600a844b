// The engine that translates a cart's bytecode to the processor's own code, all at once as the cart loads.
#pragma once

#include <memory>

#include "core/engine.hpp"

namespace mote {

// Null where this build, this processor or this system cannot run it.
std::shared_ptr<const Engine> make_jit(const VerifiedCart& cart);

}  // namespace mote
