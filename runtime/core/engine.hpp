// What runs verified bytecode. Every engine gives the same state, cycles and faults. Registers and return addresses
// last for one call from the console, so they are no part of the machine's state, and no address reaches them.
#pragma once

#include <cstdint>
#include <vector>

#include "core/liveness.hpp"
#include "core/system_call.hpp"

namespace mote {

inline constexpr int max_call_depth = 4096;
// A call whose registers would start past this many is too deep, like one past `max_call_depth`.
inline constexpr int max_window_start = 1 << 15;
inline constexpr size_t register_file_size = max_window_start + function_registers;

// An engine is made for one cart's program, and holds nothing of a run.
class Engine {
 public:
  Engine() = default;
  Engine(const Engine&) = delete;
  Engine& operator=(const Engine&) = delete;
  virtual ~Engine() = default;

  // Runs `function`, with no arguments, until it returns, and gives its result; or until the cart quits or
  // faults, and gives 0.
  int32_t execute(Context& context, uint32_t function) const;

 private:
  // The function's frame is already on the stack.
  virtual int32_t run(Context& context, uint32_t function) const = 0;
};

// Why an engine stopped before the function returned.
struct Trap {
  enum class Kind : uint8_t {
    system,  // a system call ended the cart, and has said why
    stuck,
    division,
    index,    // `value` is not below `bound`
    address,  // `bound` bytes at `value`
    unset_function,
    arguments,
    depth,
    stack,
  };

  Kind kind = Kind::system;
  int32_t value = 0;
  uint32_t bound = 0;
};

// Turns a trap into the machine's fault. `stack` is the instruction that trapped, then each call that led to it.
void raise(Context& context, const Trap& trap, const std::vector<uint32_t>& stack);

}  // namespace mote
