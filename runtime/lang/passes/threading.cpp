// An inlined function that gives a bool or an optional leaves a phi of constants, which its caller tests at once. This
// gives each such way in a copy of the testing block that jumps straight to the outcome. The block's values then have
// several sources, so they go through objects, which the next promotion turns into phis again.
#include <algorithm>

#include "lang/ir/flow.hpp"
#include "lang/passes/passes.hpp"

namespace mote::lang::ir {
namespace {

// Of a block that may be copied.
constexpr int most_live_instructions = 2;
constexpr int most_instructions = 48;
constexpr size_t most_ways = 16;

class Threader {
 public:
  explicit Threader(Body& body)
      : body_(body), is_chosen_(body.blocks.size()), objects_(body.instructions.size(), none) {}

  bool run() {
    std::vector<BlockId> chosen;
    for (BlockId block = 0; block < body_.blocks.size(); ++block) {
      if (tests_known_phi(block)) {
        chosen.push_back(block);
      }
    }
    if (!chosen.empty()) {
      find_live_code(body_);
    }
    std::erase_if(chosen, [&](BlockId block) { return !(is_chosen_[block] = is_small(block)); });
    if (chosen.empty()) {
      return false;
    }
    for (BlockId block = 0; block < body_.blocks.size(); ++block) {
      load_from_objects(block);
    }
    for (const BlockId block : chosen) {
      store_to_objects(block);
      thread(block);
    }
    tidy(body_);
    return true;
  }

 private:
  [[nodiscard]] bool tests_known_phi(BlockId block) const {
    const Instruction& test = body_.end_of(block);
    const Instruction& phi = body_[test.a];
    const std::vector<BlockId>& ways = body_.blocks[block].predecessors;
    const std::vector<Value>& operands = body_.lists[phi.list];
    return test.is(Kind::branch) && body_[test.b].is_constant() && phi.is(Kind::phi) && phi.block == block &&
           ways.size() <= most_ways && *std::max_element(ways.begin(), ways.end()) < block &&
           std::any_of(operands.begin(), operands.end(), [&](Value operand) { return body_[operand].is_constant(); });
  }

  [[nodiscard]] bool is_small(BlockId block) const {
    int live = 0;
    int all = 0;
    for (const Value value : body_.blocks[block].code) {
      const Instruction& instruction = body_[value];
      live += instruction.is_live && !instruction.is(Kind::phi) && !instruction.is(Kind::branch) ? 1 : 0;
      all += instruction.is(Kind::mark) ? 0 : 1;
    }
    return live <= most_live_instructions && all <= most_instructions;
  }

  Instruction access(Kind kind, Value value) {
    if (objects_[value] == none) {
      objects_[value] = body_.add_object({.type = &word, .size = word.size, .is_scratch = true});
    }
    return {.kind = kind, .width = 4, .a = body_.objects[objects_[value]].address};
  }

  // A phi's operand is read at the end of the block that it comes from.
  void load_from_objects(BlockId block) {
    const auto load = [&](Value& operand) {
      if (operand < objects_.size() && !body_[operand].floats() && is_chosen_[body_[operand].block] &&
          body_[operand].block != block) {
        operand = body_.append(block, access(Kind::load, operand));
      }
    };
    const BlockId next = body_.blocks[block].successors[0];
    const std::vector<Value> code = body_.blocks[block].code;
    const std::vector<Value> next_phis = next == none ? std::vector<Value>{} : phis_of(next);
    body_.blocks[block].code.clear();
    for (const Value value : code) {
      if (Instruction user = body_[value]; !user.is(Kind::phi)) {
        body_.for_operands(user, load);
        body_[value] = user;
      }
      for (size_t phi = 0; value == code.back() && phi < next_phis.size(); ++phi) {
        load(body_.lists[body_[next_phis[phi]].list][body_.way_from(block, next)]);
      }
      body_.blocks[block].code.push_back(value);
    }
  }

  [[nodiscard]] std::vector<Value> phis_of(BlockId block) const {
    const std::vector<Value>& code = body_.blocks[block].code;
    return {code.begin(),
            std::find_if(code.begin(), code.end(), [&](Value value) { return !body_[value].is(Kind::phi); })};
  }

  void store_to_objects(BlockId block) {
    const std::vector<Value> code = body_.blocks[block].code;
    for (const Value value : code) {
      if (value < objects_.size() && objects_[value] != none) {
        Instruction store = access(Kind::store, value);
        store.b = value;
        body_.insert_before_end(block, store);
      }
    }
  }

  void thread(BlockId block) {
    const Instruction test = body_.end_of(block);
    const std::array<BlockId, 2> goals = body_.blocks[block].successors;
    for (size_t side = 0; side < goals.size(); ++side) {
      const BlockId edge = body_.add_block();
      body_.blocks[block].successors[side] = edge;
      body_.blocks[edge].predecessors = {block};
      body_.blocks[goals[side]].predecessors.clear();
      body_.jump(edge, goals[side], test.site);
    }
    for (size_t way = body_.blocks[block].predecessors.size(); way-- > 0;) {
      if (const Instruction tested = body_[body_.lists[body_[test.a].list][way]]; tested.is_constant()) {
        const BlockId from = body_.blocks[block].predecessors[way];
        body_.blocks[from].code.pop_back();
        copy_code(block, way, from);
        body_.unlink(from, block);
        body_.jump(from, goals[arithmetic::holds(test.relation, tested.number, body_[test.b].number) ? 0 : 1],
                   test.site);
      }
    }
  }

  void copy_code(BlockId block, size_t way, BlockId to) {
    std::unordered_map<Value, Value> copies;
    for (const Value value : body_.blocks[block].code) {
      if (Instruction copy = body_[value]; copy.is(Kind::phi)) {
        copies[value] = body_.lists[copy.list][way];
      } else if (!copy.is(Kind::branch)) {
        copy.list = body_.add_list(body_.lists[copy.list]);
        body_.for_operands(copy,
                           [&](Value& operand) { operand = copies.contains(operand) ? copies[operand] : operand; });
        copies[value] = body_.append(to, copy);
      }
    }
  }

  Body& body_;
  std::vector<bool> is_chosen_;
  std::vector<ObjectId> objects_;  // for each value of a chosen block that another block uses
};

}  // namespace

bool thread_jumps(Body& body) { return Threader(body).run(); }

}  // namespace mote::lang::ir
