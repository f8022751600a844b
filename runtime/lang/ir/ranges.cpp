#include "lang/ir/ranges.hpp"

#include <algorithm>

namespace mote::lang::ir {
namespace {

// These keep each question quick, however large the routine is.
constexpr int most_dominators = 32;
constexpr int most_values = 40;

struct Range {
  int64_t low = INT32_MIN;
  int64_t high = INT32_MAX;
};

Range unless_it_wraps(int64_t one, int64_t other) {
  const auto [low, high] = std::minmax(one, other);
  return low < INT32_MIN || high > INT32_MAX ? Range{} : Range{low, high};
}

class Prover {
 public:
  explicit Prover(const Body& body) : body_(body) {}

  Range range_of(Value value, BlockId block) {
    const Instruction& made = body_[value];
    if (made.is_constant()) {
      return {made.number, made.number};
    }
    return --values_left_ < 0 ? Range{} : narrowed(as_made(value, block), value, block);
  }

  bool is_less(Value value, Value limit, BlockId block) {
    bool found = false;
    for_tests(value, block,
              [&](Relation relation, Value other) { found |= relation == Relation::less && other == limit; });
    const Instruction& phi = body_[value];
    const bool limit_is_older =
        body_[limit].floats() || (body_[limit].block != phi.block && body_.dominates(body_[limit].block, phi.block));
    if (found || !phi.is(Kind::phi) || !limit_is_older) {
      return found;
    }
    const std::vector<BlockId>& ways = body_.blocks[phi.block].predecessors;
    for (size_t way = 0; way < ways.size(); ++way) {
      if (--values_left_ < 0 || !is_less(body_.lists[phi.list][way], limit, ways[way])) {
        return false;
      }
    }
    return true;
  }

 private:
  // Tells of each test of the value that has been passed on every way to the block, with the value on its left.
  void for_tests(Value value, BlockId block, const auto& visit) const {
    for (int step = 0; block != 0 && step < most_dominators; ++step, block = body_.blocks[block].dominator) {
      const BlockId before = body_.blocks[block].predecessors[0];
      if (const Instruction& test = body_.end_of(before);
          test.is(Kind::branch) && (test.a == value || test.b == value)) {
        const Relation passed = body_.blocks[before].successors[0] == block ? test.relation : opposite(test.relation);
        test.a == value ? visit(passed, test.b) : visit(mirrored(passed), test.a);
      }
    }
  }

  Range narrowed(Range range, Value value, BlockId block) {
    for_tests(value, block, [&](Relation relation, Value other) {
      const Range bound = range_of(other, body_[other].block);
      if (relation == Relation::equal || relation == Relation::less || relation == Relation::at_most) {
        range.high = std::min(range.high, bound.high - (relation == Relation::less ? 1 : 0));
      }
      if (relation == Relation::equal || relation == Relation::greater || relation == Relation::at_least) {
        range.low = std::max(range.low, bound.low + (relation == Relation::greater ? 1 : 0));
      }
    });
    return range;
  }

  Range as_made(Value value, BlockId block) {
    const Instruction& made = body_[value];
    switch (made.kind) {
      case Kind::load: return made.width == 1 ? Range{0, UINT8_MAX} : Range{};
      case Kind::phi: return of_phi(value);
      case Kind::binary:
        return of_arithmetic(made.operation->with_register, range_of(made.a, block), range_of(made.b, block));
      default: return {};
    }
  }

  static Range of_arithmetic(Op op, Range a, Range b) {
    const bool is_by_constant = b.low == b.high;
    switch (op) {
      case "add"_op: return unless_it_wraps(a.low + b.low, a.high + b.high);
      case "sub"_op: return unless_it_wraps(a.low - b.high, a.high - b.low);
      case "mul"_op: return is_by_constant ? unless_it_wraps(a.low * b.low, a.high * b.low) : Range{};
      case "div"_op: return a.low >= 0 && b.low > 0 && b.high > 0 ? Range{a.low / b.high, a.high / b.low} : Range{};
      case "shr"_op: return is_by_constant ? Range{a.low >> (b.low & 31), a.high >> (b.low & 31)} : Range{};
      case "mod"_op: return b.low >= 0 ? Range{0, b.high - 1} : Range{};
      case "and"_op: return b.low >= 0 ? Range{0, b.high} : Range{};
      case "min"_op: return {std::min(a.low, b.low), std::min(a.high, b.high)};
      case "max"_op: return {std::max(a.low, b.low), std::max(a.high, b.high)};
      default: return {};
    }
  }

  // A counter that only rises never falls below its start, provided that the loop's test keeps it from wrapping.
  Range of_phi(Value value) {
    const Instruction& phi = body_[value];
    const std::vector<BlockId>& ways = body_.blocks[phi.block].predecessors;
    Range all{INT32_MAX, INT32_MIN};
    Range steps{0, 0};
    for (size_t way = 0; way < ways.size(); ++way) {
      const Value operand = body_.lists[phi.list][way];
      const Instruction& next = body_[operand];
      const bool counts = next.is(Kind::binary) && next.operation->with_register == "add"_op && next.a == value &&
                          body_[next.b].is_constant();
      if (values_left_ < 0 || (ways[way] >= phi.block && !counts)) {
        return {};
      }
      const int64_t step = counts ? body_[next.b].number : 0;
      const Range range = counts ? narrowed({}, operand, ways[way]) : range_of(operand, ways[way]);
      all = {step > 0 ? all.low : std::min(all.low, range.low), step < 0 ? all.high : std::max(all.high, range.high)};
      steps = {std::min(steps.low, step), std::max(steps.high, step)};
    }
    return all.low + steps.low < INT32_MIN || all.high + steps.high > INT32_MAX ? Range{} : all;
  }

  const Body& body_;
  int values_left_ = most_values;
};

}  // namespace

bool is_index_below(const Body& body, Value index, int64_t length, BlockId block) {
  const Range range = Prover(body).range_of(index, block);
  return range.low >= 0 && range.high < length;
}

bool is_index_below_value(const Body& body, Value index, Value length, BlockId block) {
  const Range range = Prover(body).range_of(index, block);
  return range.low >= 0 &&
         (Prover(body).is_less(index, length, block) || range.high < Prover(body).range_of(length, block).low);
}

}  // namespace mote::lang::ir
