// Drops the range checks that are sure to pass. An item always checks its index, but one that is safe may be left out.
#include "lang/ir/ranges.hpp"
#include "lang/passes/passes.hpp"

namespace mote::lang::ir {

void prove_ranges(Body& body) {
  for (BlockId block = 0; block < body.blocks.size(); ++block) {
    std::erase_if(body.blocks[block].code, [&](Value value) {
      Instruction& instruction = body[value];
      if (instruction.is(Kind::item) && !instruction.is_safe) {
        instruction.is_safe = is_index_below(body, instruction.b, instruction.length, block);
      }
      return instruction.is(Kind::check) && is_index_below_value(body, instruction.a, instruction.b, block);
    });
  }
}

}  // namespace mote::lang::ir
