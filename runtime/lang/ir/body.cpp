#include "lang/ir/body.hpp"

#include <algorithm>
#include <utility>

namespace mote::lang::ir {

Body::Body(const Routine& source) : routine(&source) {
  add({.kind = Kind::constant});
  add_block();
}

Value Body::add(const Instruction& instruction) {
  instructions.push_back(instruction);
  return static_cast<Value>(instructions.size() - 1);
}

Value Body::append(BlockId block, Instruction instruction) {
  instruction.block = block;
  return blocks[block].code.emplace_back(add(instruction));
}

Value Body::insert_before_end(BlockId block, const Instruction& instruction) {
  const Value value = append(block, instruction);
  std::vector<Value>& code = blocks[block].code;
  std::swap(code.back(), code[code.size() - 2]);
  return value;
}

Value Body::constant(int32_t number) {
  if (number == 0) {
    return zero;
  }
  Value& known = constants_[number];
  if (known == zero) {
    known = add({.kind = Kind::constant, .number = number});
  }
  return known;
}

uint32_t Body::add_list(std::vector<Value> values) {
  if (values.empty()) {
    return 0;
  }
  lists.push_back(std::move(values));
  return static_cast<uint32_t>(lists.size() - 1);
}

BlockId Body::add_block() {
  blocks.emplace_back();
  return static_cast<BlockId>(blocks.size() - 1);
}

ObjectId Body::add_object(Object object) {
  const auto id = static_cast<ObjectId>(objects.size());
  object.address = add({.kind = Kind::object, .object = id});
  objects.push_back(object);
  return id;
}

ptrdiff_t Body::way_from(BlockId from, BlockId to) const {
  const std::vector<BlockId>& ways = blocks[to].predecessors;
  return std::find(ways.begin(), ways.end(), from) - ways.begin();
}

void Body::jump(BlockId from, BlockId to, const Site& site) {
  append(from, {.kind = Kind::jump, .site = site});
  blocks[from].successors = {to, none};
  blocks[to].predecessors.push_back(from);
}

void Body::unlink(BlockId from, BlockId to) {
  std::vector<BlockId>& predecessors = blocks[to].predecessors;
  const auto place = way_from(from, to);
  predecessors.erase(predecessors.begin() + place);
  for (const Value value : blocks[to].code) {
    if (const Instruction& phi = instructions[value]; phi.is(Kind::phi)) {
      lists[phi.list].erase(lists[phi.list].begin() + place);
    } else if (!phi.is(Kind::replaced)) {
      break;
    }
  }
}

void Body::hand_over_successors(BlockId from, BlockId to) {
  blocks[to].successors = std::exchange(blocks[from].successors, {none, none});
  for (const BlockId successor : blocks[to].successors) {
    if (successor != none) {
      blocks[successor].predecessors[way_from(from, successor)] = to;
    }
  }
}

bool Body::is_in_loop(BlockId block, BlockId header) const {
  BlockId loop = blocks[block].loop;
  for (; loop != none && loop > header; loop = blocks[loop].outer_loop) {
  }
  return loop == header;
}

BlockId Body::preheader(BlockId header) const {
  const std::vector<BlockId>& ways = blocks[header].predecessors;
  const auto enters = [&](BlockId from) { return !dominates(header, from); };
  return std::count_if(ways.begin(), ways.end(), enters) == 1 ? blocks[header].dominator : none;
}

Relation opposite(Relation relation) {
  using enum Relation;
  return std::array{unequal, equal, at_least, greater, at_most, less}[static_cast<size_t>(relation)];
}

Relation mirrored(Relation relation) {
  using enum Relation;
  return std::array{equal, unequal, greater, at_least, less, at_most}[static_cast<size_t>(relation)];
}

}  // namespace mote::lang::ir
