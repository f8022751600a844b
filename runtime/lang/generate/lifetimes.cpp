#include "lang/generate/lifetimes.hpp"

#include <algorithm>
#include <numeric>

#include "lang/generate/selection.hpp"

namespace mote::lang::ir {
namespace {

struct Use {
  Value value;
  BlockId block;
  uint32_t end;  // the first moment at which this use no longer needs the value
};

class Finder {
 public:
  explicit Finder(const Body& body)
      : body_(body), starts_(body.blocks.size() + 1), live_in_(body.blocks.size(), none) {}

  Lifetimes run() {
    result_.moments.resize(body_.instructions.size());
    result_.of.resize(body_.instructions.size());
    result_.use_counts.resize(body_.instructions.size());
    for (BlockId block = 0; block < body_.blocks.size(); ++block) {
      for (const Value value : body_.blocks[block].code) {
        if (body_[value].is_live) {
          result_.moments[value] = static_cast<uint32_t>(2 * result_.order.size());
          result_.order.push_back(value);
        }
      }
      starts_[block + 1] = static_cast<uint32_t>(2 * result_.order.size());
    }
    const std::vector<Use> uses = by_value(find_uses());
    for (size_t index = 0; index < uses.size(); ++index) {
      reach(uses[index]);
      if (index + 1 == uses.size() || uses[index + 1].value != uses[index].value) {
        join_stretches(result_.of[uses[index].value]);
      }
    }
    return std::move(result_);
  }

 private:
  // A phi's operand is read as its block ends. A function value is read once its arguments are in place.
  std::vector<Use> find_uses() {
    std::vector<Use> uses;
    const auto note = [&](Value operand, BlockId block, uint32_t end) {
      if (!body_[operand].floats()) {
        uses.push_back({operand, block, end});
        ++result_.use_counts[operand];
      }
    };
    for (const Value value : result_.order) {
      const Instruction& user = body_[value];
      const std::vector<BlockId>& ways = body_.blocks[user.block].predecessors;
      for (size_t way = 0; user.is(Kind::phi) && way < ways.size(); ++way) {
        note(body_.lists[user.list][way], ways[way], starts_[ways[way] + 1]);
      }
      for_read_operands(body_, user, [&](Value operand) { note(operand, user.block, result_.moments[value] + 1); });
      if (user.is(Kind::call_value)) {
        note(user.a, user.block, result_.moments[value] + 2);
      }
    }
    if (body_.routine->is_task()) {
      for (BlockId block = 0; block < body_.blocks.size(); ++block) {
        note(body_.parameters[0], block, starts_[block + 1]);
      }
    }
    return uses;
  }

  [[nodiscard]] std::vector<Use> by_value(const std::vector<Use>& uses) const {
    std::vector<uint32_t> places(result_.use_counts.size());
    std::exclusive_scan(result_.use_counts.begin(), result_.use_counts.end(), places.begin(), 0U);
    std::vector<Use> sorted(uses.size());
    for (const Use& use : uses) {
      sorted[places[use.value]++] = use;
    }
    return sorted;
  }

  // Goes back from the use to where the value is made.
  void reach(const Use& first) {
    const Instruction& made = body_[first.value];
    const bool is_there_at_start = made.is(Kind::phi) || made.is(Kind::parameter);
    for (waiting_.push_back(first); !waiting_.empty();) {
      const Use use = waiting_.back();
      waiting_.pop_back();
      const bool is_home = use.block == made.block;
      const uint32_t start = is_home && !is_there_at_start ? result_.moments[use.value] + 1 : starts_[use.block];
      result_.of[use.value].push_back({start, use.end});
      if (!is_home && std::exchange(live_in_[use.block], use.value) != use.value) {
        for (const BlockId way : body_.blocks[use.block].predecessors) {
          waiting_.push_back({use.value, way, starts_[way + 1]});
        }
      }
    }
  }

  static void join_stretches(Lifetime& lifetime) {
    std::sort(lifetime.begin(), lifetime.end(), [](Stretch one, Stretch other) { return one.start < other.start; });
    size_t last = 0;
    for (const Stretch stretch : lifetime) {
      if (stretch.start <= lifetime[last].end) {
        lifetime[last].end = std::max(lifetime[last].end, stretch.end);
      } else {
        lifetime[++last] = stretch;
      }
    }
    lifetime.resize(last + 1);
    if (lifetime.capacity() > 64) {
      lifetime.shrink_to_fit();
    }
  }

  const Body& body_;
  Lifetimes result_;
  std::vector<uint32_t> starts_;  // the first moment of each block
  std::vector<Value> live_in_;    // for each block, the last value that was found to be live as it starts
  std::vector<Use> waiting_;
};

}  // namespace

Lifetimes find_lifetimes(const Body& body) { return Finder(body).run(); }

bool overlap(const Lifetime& one, const Lifetime& other) {
  const Lifetime& shorter = one.size() < other.size() ? one : other;
  const Lifetime& longer = one.size() < other.size() ? other : one;
  return std::any_of(shorter.begin(), shorter.end(), [&](Stretch stretch) {
    const auto next =
        std::partition_point(longer.begin(), longer.end(), [&](Stretch early) { return early.end <= stretch.start; });
    return next != longer.end() && next->start < stretch.end;
  });
}

}  // namespace mote::lang::ir
