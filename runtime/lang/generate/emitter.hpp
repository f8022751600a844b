// Writes the bytecode of a body whose values have their registers.
#pragma once

#include "lang/code_tables.hpp"
#include "lang/generate/registers.hpp"

namespace mote::lang::ir {

struct Bytecode {
  std::vector<mote::Instruction> code;
  std::vector<Site> sites;  // one for each instruction
  // For each value, the position of the instruction that does its work, or `none`. A debugger keeps step by these.
  std::vector<uint32_t> positions;
};

Bytecode emit_bytecode(const Body& body, const Allocation& allocation, CodeTables& tables);

}  // namespace mote::lang::ir
