// Finds the instructions that have an effect, and those whose values they need. The rest become no bytecode.
#include "lang/passes/passes.hpp"

namespace mote::lang::ir {

void find_live_code(Body& body) {
  std::vector<Value> waiting;
  for (const Block& block : body.blocks) {
    for (const Value value : block.code) {
      body[value].is_live = has_effect(body, body[value]);
      if (body[value].is_live) {
        waiting.push_back(value);
      }
    }
  }
  while (!waiting.empty()) {
    const Instruction& user = body[waiting.back()];
    waiting.pop_back();
    body.for_operands(user, [&](Value operand) {
      if (Instruction& used = body[operand]; !used.is_live && !used.floats()) {
        used.is_live = true;
        waiting.push_back(operand);
      }
    });
  }
}

}  // namespace mote::lang::ir
