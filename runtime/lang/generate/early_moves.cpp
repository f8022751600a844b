// A phi's operand is put in place at the end of the block that it comes from. Where that block is only the short side
// of a branch, as after `var x = 0; if c { x = 1 }` or around a loop, the other side would have to jump over it. So
// the operand is put in place before the branch, once for both sides.
#include <algorithm>

#include "lang/generate/selection.hpp"

namespace mote::lang::ir {
namespace {

constexpr size_t most_early_moves = 4;

// What the live phis of its successor take from a block.
std::vector<Value*> operands_from(Body& body, BlockId from) {
  std::vector<Value*> operands;
  const Block& to = body.blocks[body.blocks[from].successors[0]];
  if (body.end_of(from).is(Kind::jump) && body[to.code[0]].is(Kind::phi)) {
    const auto way = std::find(to.predecessors.begin(), to.predecessors.end(), from) - to.predecessors.begin();
    for (auto phi = to.code.begin(); body[*phi].is(Kind::phi); ++phi) {
      if (body[*phi].is_live) {
        operands.push_back(&body.lists[body[*phi].list][way]);
      }
    }
  }
  return operands;
}

void move_early(Body& body, BlockId block, BlockId edge, BlockId other) {
  const std::vector<Value*> operands = operands_from(body, edge);
  const BlockId after_other = body.blocks[other].successors[0];
  const bool enters_loop = after_other != none && body.blocks[after_other].loop == after_other;
  std::vector<Value*> twins = enters_loop ? operands_from(body, other) : std::vector<Value*>{};
  for (size_t index = 0; index < operands.size() && operands.size() <= most_early_moves; ++index) {
    Value& operand = *operands[index];
    const auto twin = std::find_if(twins.begin(), twins.end(), [&](const Value* any) { return *any == operand; });
    if (twin != twins.end() || body[operand].floats()) {
      operand =
          body.append(block, {.kind = Kind::move, .is_live = true, .a = operand, .site = body.end_of(block).site});
      std::vector<Value>& code = body.blocks[block].code;
      std::swap(code.back(), code[code.size() - 2]);
    }
    if (twin != twins.end()) {
      **twin = operand;
    }
  }
}

}  // namespace

void make_moves_early(Body& body) {
  for (BlockId block = 0; block < body.blocks.size(); ++block) {
    const std::array<BlockId, 2> sides = body.blocks[block].successors;
    for (size_t side = 0; side < sides.size() && sides[1] != none; ++side) {
      const Block& edge = body.blocks[sides[side]];
      const auto is_live = [&](Value value) { return body[value].is_live; };
      if (edge.loop == body.blocks[block].loop && edge.successors[0] != none &&
          body.blocks[edge.successors[0]].loop != edge.successors[0] &&
          body.blocks[edge.successors[0]].dominator == block &&
          std::none_of(edge.code.begin(), edge.code.end() - 1, is_live)) {
        move_early(body, block, sides[side], sides[1 - side]);
        break;
      }
    }
  }
}

}  // namespace mote::lang::ir
