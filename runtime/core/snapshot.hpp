// A machine as bytes, and back.
#pragma once

#include <optional>

#include "core/machine.hpp"

namespace mote {

Bytes take_snapshot(const Machine& machine);

// Nothing, when the bytes are not a state that a machine running `cart` can have.
std::optional<Machine> restore_snapshot(const VerifiedCart& cart, ByteView snapshot);

// The same on every platform for the same state.
uint64_t state_hash(const Machine& machine);

}  // namespace mote
