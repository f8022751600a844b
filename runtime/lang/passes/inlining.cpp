// Puts the bodies of small routines in place of their calls. Each instruction still knows the routine and the call that
// it came from, so faults and tools show the source as it was written.
#include <algorithm>

#include "lang/ir/flow.hpp"
#include "lang/passes/passes.hpp"

namespace mote::lang::ir {
namespace {

// In live instructions. A call in a loop is worth more code, and so is one that keeps an object or a function known.
constexpr uint32_t worth_anywhere = 8;
constexpr uint32_t worth_in_loop = 36;
constexpr uint32_t worth_of_known_argument = 16;
constexpr uint32_t largest_callee = worth_in_loop + 2 * worth_of_known_argument;
// Inlining stops well short of a function's limits.
constexpr size_t most_inlined_in_one = 4000;
constexpr uint32_t largest_callee_frame = 128;

size_t sum_over_code(const Body& body, const auto& weigh) {
  size_t sum = 0;
  for (const Block& block : body.blocks) {
    for (const Value value : block.code) {
      sum += weigh(body[value]);
    }
  }
  return sum;
}

// Roughly, in bytecode. Most of a call's arguments take an instruction.
size_t size_of(const Body& body) {
  return sum_over_code(body, [&](const Instruction& it) {
    return it.is_live && it.kind > Kind::phi && !it.is(Kind::jump) ? 1 + body.lists[it.list].size() / 2 : 0;
  });
}

// What a copy of the body costs the compiler. A debugger's marks must not change what is inlined.
size_t bulk_of(const Body& body) {
  return sum_over_code(body, [](const Instruction& it) { return it.is(Kind::mark) ? 0 : 1; }) + body.objects.size() +
         body.inlined_calls.size();
}

int depth_at(const Body& body, uint32_t inlined) {
  return inlined == 0 ? 0 : 1 + depth_at(body, body.inlined_calls[inlined - 1].site.inlined);
}

int deepest(const Body& body) {
  int depth = 0;
  for (uint32_t inlined = 1; inlined <= body.inlined_calls.size(); ++inlined) {
    depth = std::max(depth, depth_at(body, inlined));
  }
  return depth;
}

uint32_t worth_of(const Body& body, const Instruction& call, bool is_in_loop) {
  const std::vector<Value>& arguments = body.lists[call.list];
  const std::vector<Local*>& parameters = call.routine->parameters;
  auto worth = static_cast<uint32_t>((is_in_loop ? worth_in_loop : worth_anywhere) + arguments.size());
  for (size_t back = 1; back <= arguments.size(); ++back) {
    const Instruction& argument = body[arguments[arguments.size() - back]];
    const bool is_function = back <= parameters.size() && argument.is_constant() &&
                             parameters[parameters.size() - back]->type->is(Type::Kind::function);
    const bool is_small_object = argument.is(Kind::object) && body.objects[argument.object].size <= 16;
    worth += is_function || (is_small_object && is_in_loop) ? worth_of_known_argument : is_small_object ? 4 : 0;
  }
  return worth;
}

// Copies one callee into a body, after the code that `from` has so far.
class Splicer {
 public:
  Splicer(Body& body, const Body& callee, Value call)
      : body_(body), callee_(callee), call_value_(call), call_(body[call]), values_(callee.instructions.size(), none) {}

  // Gives the block in which the caller goes on.
  BlockId run(BlockId from) {
    copy_tables();
    const auto first_block = static_cast<BlockId>(body_.blocks.size());
    const auto moved = [&](BlockId block) { return block == none ? none : first_block + block; };
    for (const Block& block : callee_.blocks) {
      const BlockId id = body_.add_block();
      Block& copy = body_.blocks[id];
      copy.successors = {moved(block.successors[0]), moved(block.successors[1])};
      copy.predecessors.resize(block.predecessors.size());
      std::transform(block.predecessors.begin(), block.predecessors.end(), copy.predecessors.begin(), moved);
      copy.code.reserve(block.code.size());
      for (const Value value : block.code) {
        const Instruction& original = callee_[value];
        values_[value] = original.is(Kind::parameter) ? body_.lists[call_.list][original.number] : body_.append(id, {});
      }
    }
    const BlockId after = body_.add_block();
    body_.hand_over_successors(from, after);
    body_.jump(from, first_block, call_.site);
    std::vector<Value> results;
    for (BlockId block = 0; block < callee_.blocks.size(); ++block) {
      copy_code(callee_.blocks[block]);
      if (const Instruction end = body_.end_of(moved(block)); end.is(Kind::give)) {
        results.push_back(end.a);
        body_.blocks[moved(block)].code.pop_back();
        body_.jump(moved(block), after, end.site);
      }
    }
    const uint32_t list = body_.add_list(std::move(results));
    body_.replace(call_value_, body_.append(after, {.kind = Kind::phi, .list = list, .site = call_.site}));
    return after;
  }

 private:
  void copy_tables() {
    first_object_ = static_cast<ObjectId>(body_.objects.size());
    for (Object object : callee_.objects) {
      object.below = moved_object(object.below);
      const Value address = object.address;
      values_[address] = body_.objects[body_.add_object(object)].address;
    }
    body_.inlined_calls.push_back({callee_.routine, call_.site, first_object_});
    number_ = static_cast<uint32_t>(body_.inlined_calls.size());
    for (Inlining inner : callee_.inlined_calls) {
      inner.site.inlined += number_;
      inner.first_object += first_object_;
      body_.inlined_calls.push_back(inner);
    }
  }

  [[nodiscard]] ObjectId moved_object(ObjectId object) const {
    return object == none ? call_.object : first_object_ + object;
  }

  Value moved_value(Value value) {
    if (const Instruction& original = callee_[value]; values_[value] == none) {
      values_[value] =
          original.is_constant()
              ? body_.constant(original.number)
              : body_.add({.kind = Kind::object, .number = original.number, .object = moved_object(original.object)});
    }
    return values_[value];
  }

  void copy_code(const Block& block) {
    for (const Value value : block.code) {
      Instruction copy = callee_[value];
      if (!copy.is(Kind::parameter)) {
        copy.list = body_.add_list(callee_.lists[copy.list]);
        body_.for_operands(copy, [&](Value& operand) { operand = moved_value(operand); });
        copy.object = moved_object(copy.object);
        copy.site.inlined += number_;
        body_[values_[value]] = copy;
      }
    }
  }

  Body& body_;
  const Body& callee_;
  Value call_value_;
  Instruction call_;
  std::vector<Value> values_;  // for each of the callee's
  ObjectId first_object_ = 0;
  uint32_t number_ = 0;  // of this call, as in Site::inlined
};

class Inliner {
 public:
  Inliner(Body& body, Surroundings& surroundings, bool into_itself) : body_(body), surroundings_(surroundings) {
    const auto calls_itself = [&](const Instruction& call) {
      return call.is(Kind::call) && call.routine == body.routine;
    };
    if (into_itself && std::any_of(body.instructions.begin(), body.instructions.end(), calls_itself)) {
      find_live_code(body);
      size_t room = SIZE_MAX;
      describe_callee(body, itself_, room);
    }
  }

  bool run() {
    const auto block_count = static_cast<BlockId>(body_.blocks.size());
    for (BlockId block = 0; block < block_count; ++block) {
      const std::vector<Value>& code = body_.blocks[block].code;
      if (!body_.end_of(block).is(Kind::stop) &&
          std::any_of(code.begin(), code.end(), [&](Value value) { return body_[value].is(Kind::call); })) {
        inline_in(block);
      }
    }
    return inlined_ > 0;
  }

 private:
  void inline_in(BlockId block) {
    const bool is_in_loop = body_.blocks[block].loop != none;
    BlockId current = block;
    for (const Value value : std::exchange(body_.blocks[block].code, {})) {
      if (const Body* callee = body_[value].is(Kind::call) ? choose(body_[value], is_in_loop) : nullptr) {
        current = Splicer(body_, *callee, value).run(current);
      } else {
        body_.blocks[current].code.push_back(value);
      }
    }
  }

  // Null unless the call is worth inlining. A recursive call counts as one in a loop.
  const Body* choose(const Instruction& call, bool is_in_loop) {
    const bool recurses = call.routine == body_.routine;
    const Callee& callee = recurses ? itself_ : surroundings_.callees[call.routine->index];
    if (callee.body == nullptr || callee.size > worth_of(body_, call, is_in_loop || recurses) ||
        inlined_ > most_inlined_in_one ||
        depth_at(body_, call.site.inlined) + 1 + deepest(*callee.body) > max_inlined_depth) {
      return nullptr;
    }
    const size_t cost = bulk_of(*callee.body);
    if (cost > surroundings_.inlining_room) {
      return nullptr;
    }
    surroundings_.inlining_room -= cost;
    inlined_ += callee.size + cost / 8 + 1;
    return callee.body.get();
  }

  Body& body_;
  Surroundings& surroundings_;
  Callee itself_;
  size_t inlined_ = 0;
};

}  // namespace

void describe_callee(const Body& body, Callee& callee, size_t& keeping_room) {
  callee.reach = reach_of(body);
  callee.size = static_cast<uint32_t>(size_of(body));
  uint64_t frame = 0;
  for (const Object& object : body.objects) {
    frame += object.is_promoted ? 0 : object.size;
  }
  const size_t bulk = bulk_of(body);
  const bool is_kept = callee.size <= largest_callee && frame <= largest_callee_frame && !body.routine->is_task() &&
                       bulk <= std::min(keeping_room, size_t{12} * largest_callee);
  keeping_room -= is_kept ? bulk : 0;
  callee.body = is_kept ? std::make_unique<Body>(body) : nullptr;
}

bool inline_calls(Body& body, Surroundings& surroundings, bool into_itself) {
  const bool changed = Inliner(body, surroundings, into_itself).run();
  if (changed) {
    tidy(body);
  }
  return changed;
}

}  // namespace mote::lang::ir
