// Chooses which of a function's registers live in the processor's. The others stay in the window, in memory.
#pragma once

#include <array>
#include <optional>

#include "core/liveness.hpp"
#include "jit/x86_64/convention.hpp"

namespace mote::jit {

using Allocation = std::array<std::optional<x86::Gp>, function_registers>;

Allocation allocate(std::span<const Instruction> code, const Liveness& liveness);

// Whether a call to C++ leaves it as it is.
inline bool is_preserved(const x86::Gp& home) { return home == x86::ebx || home == x86::ebp; }

}  // namespace mote::jit
