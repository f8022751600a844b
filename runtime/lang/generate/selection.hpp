// Brings an optimised body to a form in which each live instruction is one of the machine's.
#pragma once

#include "lang/ir/body.hpp"

namespace mote::lang::ir {

// Gives each object its offset, and gives the size of the frame.
uint64_t lay_out_frame(Body& body);

// Afterward, an operand that floats is an immediate, an argument or a phi's. Any other is in a register.
// `data_end` is the first address past the cart's variables and constants.
void select_instructions(Body& body, uint32_t data_end);

// A step of that.
void make_moves_early(Body& body);

// Tells of each operand that the instruction's bytecode may read, a phi's aside.
void for_read_operands(const Body& body, const Instruction& instruction, const auto& visit) {
  const Instruction& address = instruction.is_fused ? body[instruction.a] : instruction;
  visit(address.a);
  visit(instruction.b);
  if (instruction.is_fused) {
    visit(address.b);
  } else if (instruction.is_call()) {
    for (const Value argument : body.lists[instruction.list]) {
      visit(argument);
    }
  }
}

}  // namespace mote::lang::ir
