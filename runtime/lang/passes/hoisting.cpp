// Moves what is the same in every round of a loop to before the loop. Only what cannot fault is moved, so it does no
// harm to work out a value that the loop turns out not to need.
#include <algorithm>

#include "lang/ir/ranges.hpp"
#include "lang/passes/passes.hpp"

namespace mote::lang::ir {
namespace {

// Each takes a register through the whole loop.
constexpr int most_hoisted = 24;
// A loop with more writes than this is taken to change all memory.
constexpr size_t most_writes = 64;

class LoopHoister {
 public:
  LoopHoister(Body& body, BlockId header, std::span<const BlockId> members)
      : body_(body), header_(header), preheader_(body.preheader(header)), members_(members) {}

  bool run() {
    if (preheader_ == none) {
      return false;
    }
    for (const BlockId block : members_) {
      note_writes(block);
    }
    std::vector<Value> hoisted;
    for (const BlockId block : members_) {
      if (runs_in_every_round(block)) {
        std::erase_if(body_.blocks[block].code, [&](Value value) {
          const bool moves = hoisted.size() < most_hoisted && body_[value].is_live && is_invariant(body_[value]);
          if (moves) {
            body_[value].block = preheader_;
            hoisted.push_back(value);
          }
          return moves;
        });
      }
    }
    std::vector<Value>& code = body_.blocks[preheader_].code;
    code.insert(code.end() - 1, hoisted.begin(), hoisted.end());
    return !hoisted.empty();
  }

 private:
  void note_writes(BlockId block) {
    for (const Value value : body_.blocks[block].code) {
      if (const Writes writes = writes_of(body_, body_[value]);
          writes.reach != Writes::Reach::nothing && writes_.size() <= most_writes) {
        writes_.push_back(writes);
      }
    }
  }

  // Moving code out of a branch would make a short loop pay for what it seldom does. The way into an inner loop counts,
  // though that loop may have no rounds.
  [[nodiscard]] bool runs_in_every_round(BlockId block) const {
    const BlockId next = body_.blocks[block].successors[0];
    const std::vector<BlockId>& ways = body_.blocks[header_].predecessors;
    return body_.blocks[block].loop == header_ &&
           (body_.blocks[next].loop == next || std::all_of(ways.begin(), ways.end(), [&](BlockId way) {
              return way == preheader_ || body_.dominates(block, way);
            }));
  }

  [[nodiscard]] bool is_outside(Value value) const {
    return body_[value].floats() || !body_.is_in_loop(body_[value].block, header_);
  }

  [[nodiscard]] bool is_invariant(const Instruction& instruction) const {
    if (instruction.kind < Kind::unary || instruction.kind > Kind::load || !is_outside(instruction.a) ||
        !is_outside(instruction.b)) {
      return false;
    }
    if (instruction.is(Kind::item)) {
      return is_index_below(body_, instruction.b, instruction.length, preheader_);
    }
    if (!instruction.is(Kind::load)) {
      return !has_effect(body_, instruction);
    }
    const Region region = region_of(body_, instruction);
    return writes_.size() <= most_writes && is_sure_address(region.root, instruction.block) &&
           std::none_of(writes_.begin(), writes_.end(),
                        [&](const Writes& writes) { return may_change(body_, writes, region, instruction.is_steady); });
  }

  // An address that was read from memory may be stale until a test has passed, as in a list past its count.
  [[nodiscard]] bool is_sure_address(Value root, BlockId block) const {
    const Instruction& made = body_[root];
    return made.floats() || made.is(Kind::parameter) || made.is_steady || block == header_;
  }

  Body& body_;
  BlockId header_;
  BlockId preheader_;
  std::span<const BlockId> members_;
  std::vector<Writes> writes_;
};

}  // namespace

// Inner loops come first, so that what leaves one may leave the next too.
bool hoist_invariants(Body& body) {
  std::map<BlockId, std::vector<BlockId>, std::greater<>> loops;
  for (BlockId block = 0; block < body.blocks.size(); ++block) {
    for (BlockId loop = body.blocks[block].loop; loop != none; loop = body.blocks[loop].outer_loop) {
      loops[loop].push_back(block);
    }
  }
  if (!loops.empty()) {
    find_live_code(body);
  }
  bool changed = false;
  for (const auto& [header, members] : loops) {
    changed = LoopHoister(body, header, members).run() || changed;
  }
  return changed;
}

}  // namespace mote::lang::ir
