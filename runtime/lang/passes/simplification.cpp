// One walk through a body, in which each instruction is folded, or else looked up among those that came before it.
#include <algorithm>
#include <bit>

#include "lang/ir/flow.hpp"
#include "lang/passes/folding.hpp"

namespace mote::lang::ir {
namespace {

// The computations that have been met, by what they do. One that does not dominate its twin gives way to it.
class Subexpressions {
 public:
  explicit Subexpressions(const Body& body) : body_(body), table_(std::bit_ceil(body.instructions.size() * 2), zero) {}

  // An earlier instruction that gives the same value and has made the same checks, or `none`.
  Value find_or_add(Value value) {
    const Instruction& wanted = body_[value];
    const uint64_t hash = (wanted.a * 0x9E3779B1ULL + wanted.b) * 0x85EBCA6B9E3779B1ULL + wanted.number * 0x1000193ULL;
    for (size_t place = (hash ^ hash >> 32) & (table_.size() - 1);; place = (place + 1) & (table_.size() - 1)) {
      Value& met = table_[place];
      if (met == zero || is_same(body_[met], wanted)) {
        if (met != zero && body_.dominates(body_[met].block, wanted.block)) {
          return met;
        }
        met = value;
        return none;
      }
    }
  }

 private:
  static bool is_same(const Instruction& one, const Instruction& other) {
    return one.kind == other.kind && one.a == other.a && one.b == other.b && one.op == other.op &&
           one.operation == other.operation && one.number == other.number && one.stride == other.stride &&
           one.length == other.length;
  }

  const Body& body_;
  std::vector<Value> table_;
};

// What a load would give.
struct Content {
  Address address;
  uint8_t width = 0;
  bool is_steady = false;
  Value value = zero;
  Region region;

  [[nodiscard]] bool is_at(Address place, uint8_t size) const {
    return address.base == place.base && address.offset == place.offset && width == size;
  }
};
using Contents = std::vector<Content>;
constexpr size_t most_contents = 16;

class Simplifier {
 public:
  Simplifier(Body& body, const Surroundings& surroundings)
      : body_(body),
        surroundings_(surroundings),
        subexpressions_(body),
        is_reached_(body.blocks.size()),
        contents_after_(body.blocks.size()) {}

  // Says whether another walk would find more.
  bool run() {
    for (BlockId block = 0; block < body_.blocks.size(); ++block) {
      if (enter(block)) {
        for (const Value value : body_.blocks[block].code) {
          simplify(value);
        }
        leave(block);
      }
    }
    // A loop's phis were met before what comes round to them.
    bool has_more = false;
    for (const Value phi : phis_) {
      body_.resolve_operands(body_[phi]);
      if (const Value same = fold(body_, phi, surroundings_); same != none) {
        body_.replace(phi, same);
        has_more = true;
      }
    }
    tidy(body_);
    return has_more;
  }

 private:
  // Keeps the contents that all the ways in agree on. False for a block that a known branch has cut off.
  bool enter(BlockId block) {
    contents_.clear();
    const std::vector<BlockId>& ways = body_.blocks[block].predecessors;
    const auto is_backward = [&](BlockId way) { return way >= block; };
    const auto is_open = [&](BlockId way) { return way < block ? is_reached_[way] : !body_.dominates(block, way); };
    is_reached_[block] = block == 0 || std::any_of(ways.begin(), ways.end(), is_open);
    for (size_t way = ways.size(); is_reached_[block] && way-- > 0;) {
      if (!is_backward(ways[way]) && !is_open(ways[way])) {
        body_.blocks[ways[way]].successors = {none, none};
        body_.unlink(ways[way], block);
      }
    }
    if (!ways.empty() && std::none_of(ways.begin(), ways.end(), is_backward)) {
      contents_ = contents_after_[ways[0]];
      for (size_t way = 1; way < ways.size(); ++way) {
        const Contents& others = contents_after_[ways[way]];
        std::erase_if(contents_, [&](const Content& content) {
          return std::none_of(others.begin(), others.end(), [&](const Content& other) {
            return other.value == content.value && other.is_at(content.address, content.width);
          });
        });
      }
    }
    return is_reached_[block];
  }

  void leave(BlockId id) {
    contents_after_[id] = contents_;
    Block& block = body_.blocks[id];
    Instruction& end = body_[block.code.back()];
    if (end.is(Kind::branch) && (end.a == end.b || (body_[end.a].is_constant() && body_[end.b].is_constant()))) {
      const size_t taken = arithmetic::holds(end.relation, body_[end.a].number, body_[end.b].number) ? 0 : 1;
      body_.unlink(id, block.successors[1 - taken]);
      block.successors = {block.successors[taken], none};
      end = {.kind = Kind::jump, .block = id, .site = end.site};
    }
  }

  void simplify(Value value) {
    body_.resolve_operands(body_[value]);
    if (body_[value].is(Kind::mark) || body_[value].is_ghost) {
      return;
    }
    Value same = fold(body_, value, surroundings_);
    const Instruction& instruction = body_[value];
    if (same == none && instruction.is(Kind::load)) {
      same = recall(value);
    } else if (same == none && instruction.kind >= Kind::unary && instruction.kind <= Kind::check) {
      same = subexpressions_.find_or_add(value);
    } else if (same == none && instruction.is(Kind::phi)) {
      phis_.push_back(value);
    } else if (instruction.is(Kind::store) && content_at(instruction) == instruction.b) {
      same = zero;
    } else if (instruction.kind > Kind::check) {
      note_writes(instruction);
    }
    if (same != none) {
      body_.replace(value, same);
    }
  }

  // `none` if it is not known.
  [[nodiscard]] Value content_at(const Instruction& access) const {
    const auto known = std::find_if(contents_.begin(), contents_.end(), [&](const Content& content) {
      return content.is_at({access.a, access.number}, access.width);
    });
    return known == contents_.end() ? none : known->value;
  }

  Value recall(Value load) {
    const Value known = content_at(body_[load]);
    if (known == none) {
      remember(body_[load], load);
    }
    return known;
  }

  // A narrow store may drop bits, so what it leaves is known only for a constant that fits.
  void note_writes(const Instruction& instruction) {
    if (!contents_.empty()) {
      const Writes writes = writes_of(body_, instruction);
      std::erase_if(contents_, [&](const Content& content) {
        return may_change(body_, writes, content.region, content.is_steady);
      });
    }
    const Instruction& stored = body_[instruction.b];
    if (instruction.is(Kind::store) &&
        (instruction.width == 4 || (stored.is_constant() && stored.number >= 0 && stored.number <= UINT8_MAX))) {
      remember(instruction, instruction.b);
    }
  }

  void remember(const Instruction& access, Value value) {
    if (contents_.size() == most_contents) {
      contents_.erase(contents_.begin());
    }
    contents_.push_back({{access.a, access.number}, access.width, access.is_steady, value, region_of(body_, access)});
  }

  Body& body_;
  const Surroundings& surroundings_;
  Subexpressions subexpressions_;
  std::vector<bool> is_reached_;
  Contents contents_;
  std::vector<Contents> contents_after_;  // for each block
  std::vector<Value> phis_;
};

}  // namespace

void simplify(Body& body, const Surroundings& surroundings) {
  constexpr int most_walks = 3;
  for (int walk = 0; walk < most_walks && Simplifier(body, surroundings).run(); ++walk) {
  }
}

}  // namespace mote::lang::ir
