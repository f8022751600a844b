// A phi's operand is put in place at the end of the block that it comes from. Where that block is only the short side
// of a branch, as after `var x = 0; if c { x = 1 }` or around a loop, the other side would have to jump over it. So
// the operand is put in place before the branch, once for both sides. The same goes for one that most arms of a long
// `match` leave as it was.
#include <algorithm>

#include "lang/generate/selection.hpp"

namespace mote::lang::ir {
namespace {

constexpr size_t most_early_moves = 4;
constexpr size_t most_ways_into_short_join = 3;

// What the live phis of its successor take from a block.
std::vector<Value*> operands_from(Body& body, BlockId from) {
  std::vector<Value*> operands;
  const Block& to = body.blocks[body.blocks[from].successors[0]];
  if (body.end_of(from).is(Kind::jump) && body[to.code[0]].is(Kind::phi)) {
    const auto way = body.way_from(from, body.blocks[from].successors[0]);
    for (auto phi = to.code.begin(); body[*phi].is(Kind::phi); ++phi) {
      if (body[*phi].is_live) {
        operands.push_back(&body.lists[body[*phi].list][way]);
      }
    }
  }
  return operands;
}

Value move_at_end(Body& body, BlockId block, Value operand) {
  return body.insert_before_end(block,
                                {.kind = Kind::move, .is_live = true, .a = operand, .site = body.end_of(block).site});
}

void move_usual_operands(Body& body, BlockId join) {
  const BlockId before = body.blocks[join].dominator;
  for (size_t place = 0; body[body.blocks[join].code[place]].is(Kind::phi); ++place) {
    const Instruction phi = body[body.blocks[join].code[place]];
    std::vector<Value>& operands = body.lists[phi.list];
    std::vector<Value> sorted = operands;
    const auto middle = sorted.begin() + std::ssize(sorted) / 2;
    std::nth_element(sorted.begin(), middle, sorted.end());
    if (const Value usual = *middle; phi.is_live &&
                                     std::count(sorted.begin(), sorted.end(), usual) > std::ssize(sorted) / 2 &&
                                     (body[usual].floats() || body.dominates(body[usual].block, before))) {
      std::replace(operands.begin(), operands.end(), usual, move_at_end(body, before, usual));
    }
  }
}

void move_early(Body& body, BlockId block, BlockId edge, BlockId other) {
  const std::vector<Value*> operands = operands_from(body, edge);
  const BlockId after_other = body.blocks[other].successors[0];
  const bool enters_loop = after_other != none && body.blocks[after_other].loop == after_other;
  if (!enters_loop && body.blocks[body.blocks[edge].successors[0]].predecessors.size() > most_ways_into_short_join) {
    return;
  }
  std::vector<Value*> twins = enters_loop ? operands_from(body, other) : std::vector<Value*>{};
  for (size_t index = 0; index < operands.size() && operands.size() <= most_early_moves; ++index) {
    Value& operand = *operands[index];
    const auto twin = std::find_if(twins.begin(), twins.end(), [&](const Value* any) { return *any == operand; });
    if (twin != twins.end() || body[operand].floats()) {
      operand = move_at_end(body, block, operand);
    }
    if (twin != twins.end()) {
      **twin = operand;
    }
  }
}

}  // namespace

void make_moves_early(Body& body) {
  for (BlockId block = 0; block < body.blocks.size(); ++block) {
    const Block& own = body.blocks[block];
    if (own.predecessors.size() > most_ways_into_short_join && own.loop != block &&
        own.loop == body.blocks[own.dominator].loop) {
      move_usual_operands(body, block);
    }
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
