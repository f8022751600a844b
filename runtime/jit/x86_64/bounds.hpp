// What is known of registers without running the code: that one holds a number from 0 up to some greatest value. It
// spares the checks that are sure to pass.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "core/liveness.hpp"

namespace mote::jit {

class Bounds {
 public:
  using Greatest = std::optional<uint64_t>;

  [[nodiscard]] Greatest of(uint8_t index) const;
  // Of the address that a load, a store or an `item` names, once its index has passed the check.
  [[nodiscard]] Greatest of_address(const Program& program, const Instruction& i) const;

  // Moves past an instruction that did not fault.
  void pass(const Program& program, const Function& function, const Instruction& i);
  // Keeps what also holds on another way in.
  void join(const Bounds& other);
  // Keeps what holds in every round of a loop, which can be entered only at its start and ends with a jump there.
  void enter_loop(std::span<const Instruction> loop, bool has_one_way_back);

 private:
  struct Bound {
    uint8_t index = 0;
    uint32_t most = 0;  // never more than INT32_MAX
  };

  void learn(uint8_t index, Greatest most);
  void narrow(uint8_t index, uint64_t most) { learn(index, std::min(of(index).value_or(most), most)); }
  [[nodiscard]] Greatest of_operand(const Instruction& i, size_t position) const;
  [[nodiscard]] Greatest of_arithmetic(const Instruction& i) const;

  std::vector<Bound> known_;
};

constexpr uint8_t index_register(const Instruction& i) { return is_based(i.op) ? i.c : i.b; }

}  // namespace mote::jit
