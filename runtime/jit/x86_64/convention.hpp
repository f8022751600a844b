// What translated code and the C++ around it agree on. A cart's call is the processor's own, and pushes nothing but its
// return address, so the processor's stack is the list of calls in progress.
#pragma once

#include <asmjit/x86.h>

#include <cstddef>
#include <vector>

#include "core/engine.hpp"

namespace mote::jit {

namespace x86 = asmjit::x86;

// rax and rdx are scratch. The rest hold a function's busiest registers.
inline constexpr x86::Gp state_register = x86::r12;
inline constexpr x86::Gp fuel_register = x86::r13;  // less the translator's `pending`, the cycles left to the limit
inline constexpr x86::Gp ram_register = x86::r14;
inline constexpr x86::Gp window_register = x86::r15;

// A place that translated code calls from: a cart's call, a system call or a trap.
struct Site {
  uint32_t return_offset = 0;
  uint32_t instruction = 0;
  int32_t pending = 0;  // cycles that had not yet been taken from the fuel
  Trap::Kind trap{};
};

// A row of the table that `call.r` reads.
struct Entry {
  const uint8_t* code = nullptr;
  uint32_t parameters = 0;
  uint32_t frame_size = 0;
};

struct State {
  uint32_t stack_top = 0;
  int64_t fuel = 0;
  int64_t divisor = 0;
  const int32_t* last_window = nullptr;
  const uintptr_t* stack_base = nullptr;  // the processor's stack pointer before the first call
  const uintptr_t* deepest = nullptr;     // and in the deepest call that is allowed
  Context* context = nullptr;
  int64_t* cycles = nullptr;  // these three are the context's, which a system call reads or changes
  uint32_t* context_stack_top = nullptr;
  const Machine::Status* status = nullptr;
  const uint8_t* code = nullptr;
  const std::vector<Site>* sites = nullptr;
};

// What the translations of all functions share.
struct Assembly {
  x86::Assembler& emit;
  const VerifiedCart& cart;
  const Entry* entries;
  std::vector<asmjit::Label> functions;
  asmjit::Label trap;                       // takes the trap's value in eax and its bound in edx
  std::vector<asmjit::Label> system_calls;  // each takes the arguments' address in rsi, and gives its result in eax
  std::vector<Site> sites;                  // in order of address
};

inline x86::Mem state_field(size_t offset, uint32_t size) {
  return x86::ptr(state_register, static_cast<int32_t>(offset), size);
}

}  // namespace mote::jit
