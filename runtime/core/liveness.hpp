// Which registers hold a value that may still be read. The verifier uses it to refuse code that reads a register before
// writing it, so that no engine has to clear or keep registers that nothing reads.
#pragma once

#include <bitset>
#include <span>
#include <vector>

#include "core/program.hpp"

namespace mote {

struct SystemCall;

inline constexpr size_t function_registers = 256;
using Registers = std::bitset<function_registers>;

// A program's functions and system calls, once every index in its code is known to be in range.
struct Callees {
  const Program& program;
  std::span<const SystemCall* const> system_calls;

  // How many registers, from A on, a call passes; 0 for any other instruction.
  [[nodiscard]] uint32_t arguments(const Instruction& instruction) const;
};

constexpr bool writes_a(Effect effect) {
  return effect == Effect::compute || effect == Effect::loop || effect == Effect::call || effect == Effect::system ||
         effect == Effect::frame || effect == Effect::item || effect == Effect::load;
}

constexpr bool falls_through(Effect effect) { return effect != Effect::jump && effect != Effect::give; }

Registers registers_read(const Callees& callees, const Instruction& instruction);

// The registers from `first` on, `count` of them at most.
inline Registers register_run(size_t first, size_t count = function_registers) {
  return ~(~Registers{} << count) << first;
}

class Liveness {
 public:
  Liveness(const Callees& callees, const Function& function);

  // Positions count from the start of the function.
  [[nodiscard]] const Registers& before(size_t position) const { return before_[position]; }
  [[nodiscard]] Registers after(size_t position) const;

 private:
  std::span<const Instruction> code_;
  std::vector<Registers> before_;
};

}  // namespace mote
