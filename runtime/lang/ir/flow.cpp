#include "lang/ir/flow.hpp"

#include <algorithm>
#include <utility>

namespace mote::lang::ir {
namespace {

// In reverse postorder. A branch's first successor comes before its second, as it does in the source.
std::vector<BlockId> reachable_blocks(const Body& body) {
  std::vector<BlockId> order;
  std::vector<bool> seen(body.blocks.size());
  std::vector<std::pair<BlockId, int>> path{{0, 2}};
  while (!path.empty()) {
    auto& [block, untried] = path.back();
    if (untried == 0) {
      order.push_back(block);
      path.pop_back();
    } else if (const BlockId next = body.blocks[block].successors[--untried]; next != none && !seen[next]) {
      seen[next] = true;
      path.emplace_back(next, 2);
    }
  }
  std::reverse(order.begin(), order.end());
  return order;
}

// Keeps the items of `list` whose predecessors have a number.
void keep_reached(std::vector<uint32_t>& list, const std::vector<BlockId>& ways, const std::vector<BlockId>& numbers) {
  size_t kept = 0;
  for (size_t way = 0; way < ways.size(); ++way) {
    if (numbers[ways[way]] != none) {
      list[kept++] = list[way];
    }
  }
  list.resize(kept);
}

void forget_unreached(Body& body, Block& block, const std::vector<BlockId>& numbers) {
  for (const Value value : block.code) {
    if (body[value].is(Kind::phi)) {
      std::vector<Value>& operands = body.lists[body[value].list];
      keep_reached(operands, block.predecessors, numbers);
      if (operands.size() == 1) {
        body.replace(value, operands[0]);
      }
    } else if (!body[value].is(Kind::replaced)) {
      break;
    }
  }
  keep_reached(block.predecessors, block.predecessors, numbers);
}

// A block that is joined to the one before it is left with no code.
void join_successors(Body& body, BlockId id) {
  Block& block = body.blocks[id];
  while (body.end_of(id).is(Kind::jump) && body.blocks[block.successors[0]].predecessors.size() == 1) {
    const BlockId next = block.successors[0];
    std::vector<Value>& code = body.blocks[next].code;
    block.code.pop_back();
    block.code.insert(block.code.end(), code.begin(), code.end());
    code.clear();
    body.hand_over_successors(next, id);
  }
}

void renumber(Body& body) {
  const std::vector<BlockId> order = reachable_blocks(body);
  std::vector<BlockId> numbers(body.blocks.size(), none);
  for (const BlockId id : order) {
    numbers[id] = 0;
  }
  for (const BlockId id : order) {
    forget_unreached(body, body.blocks[id], numbers);
  }
  std::vector<Block> blocks;
  blocks.reserve(order.size());
  BlockId count = 0;
  for (const BlockId id : order) {
    if (!body.blocks[id].code.empty()) {
      join_successors(body, id);
      numbers[id] = count++;
    }
  }
  for (const BlockId id : order) {
    if (body.blocks[id].code.empty()) {
      continue;
    }
    Block& block = blocks.emplace_back(std::move(body.blocks[id]));
    for (BlockId& predecessor : block.predecessors) {
      predecessor = numbers[predecessor];
    }
    for (BlockId& successor : block.successors) {
      successor = successor == none ? none : numbers[successor];
    }
    std::erase_if(block.code, [&](Value value) { return body[value].is(Kind::replaced); });
    for (const Value value : block.code) {
      body[value].block = numbers[id];
      body.resolve_operands(body[value]);
    }
  }
  body.blocks = std::move(blocks);
}

// By the method of Cooper, Harvey and Kennedy. Taking the last predecessor first keeps a long `match` linear.
void find_dominators(std::vector<Block>& blocks) {
  for (Block& block : blocks) {
    block.dominator = none;
  }
  blocks[0].dominator = 0;
  for (bool changed = true; std::exchange(changed, false);) {
    for (BlockId id = 1; id < blocks.size(); ++id) {
      BlockId common = none;
      for (auto way = blocks[id].predecessors.rbegin(); way != blocks[id].predecessors.rend(); ++way) {
        if (BlockId other = *way; blocks[other].dominator != none) {
          for (common = common == none ? other : common; common != other;) {
            BlockId& later = common > other ? common : other;
            later = blocks[later].dominator;
          }
        }
      }
      changed = std::exchange(blocks[id].dominator, common) != common || changed;
    }
  }
}

// `end_rank` first holds how many blocks each dominates, and then the next rank for those.
void rank_blocks(std::vector<Block>& blocks) {
  for (Block& block : blocks) {
    block.end_rank = 1;
  }
  for (size_t id = blocks.size() - 1; id > 0; --id) {
    blocks[blocks[id].dominator].end_rank += blocks[id].end_rank;
  }
  blocks[0].first_rank = 0;
  blocks[0].end_rank = 1;
  for (size_t id = 1; id < blocks.size(); ++id) {
    Block& block = blocks[id];
    block.first_rank = blocks[block.dominator].end_rank;
    blocks[block.dominator].end_rank += std::exchange(block.end_rank, block.first_rank + 1);
  }
}

// A cycle that can be entered in the middle, as one with a task's wait can, is no loop here. Inner loops come first.
void find_loops(Body& body) {
  std::vector<Block>& blocks = body.blocks;
  for (Block& block : blocks) {
    block.loop = block.outer_loop = none;
  }
  std::vector<BlockId> waiting;
  for (auto header = static_cast<BlockId>(blocks.size()); header-- > 0;) {
    for (const BlockId from : blocks[header].predecessors) {
      if (body.dominates(header, from)) {
        blocks[header].loop = header;
        waiting.push_back(from);
      }
    }
    while (!waiting.empty()) {
      BlockId id = waiting.back();
      waiting.pop_back();
      const bool is_new = blocks[id].loop == none;
      for (id = is_new ? id : blocks[id].loop; blocks[id].outer_loop != none; id = blocks[id].outer_loop) {
      }
      if (id != header) {
        (is_new ? blocks[id].loop : blocks[id].outer_loop) = header;
        waiting.insert(waiting.end(), blocks[id].predecessors.begin(), blocks[id].predecessors.end());
      }
    }
  }
}

}  // namespace

void tidy(Body& body) {
  renumber(body);
  find_dominators(body.blocks);
  rank_blocks(body.blocks);
  find_loops(body);
}

}  // namespace mote::lang::ir
