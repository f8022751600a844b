// A phi first joins those of its operands whose lifetimes allow it, so that they share a register. Each such group then
// takes the lowest register that is free throughout its life. A value that is made only to be an argument waits for
// the last step, in which each call's window is placed, and is made right where the call needs it.
#include "lang/generate/registers.hpp"

#include <algorithm>
#include <numeric>

#include "lang/generate/lifetimes.hpp"

namespace mote::lang::ir {
namespace {

constexpr int highest_kept_result = 24;

// The moments at which each register is taken, as bits.
class Timetable {
 public:
  explicit Timetable(size_t moments) : words_(moments / 64 + 1) {}

  [[nodiscard]] int size() const { return static_cast<int>(bits_.size() / words_); }

  [[nodiscard]] bool is_free(int index, Stretch stretch) const {
    bool is_taken = false;
    if (index < size()) {
      for_words(stretch,
                [&](size_t word, uint64_t mask) { return !(is_taken = (bits_[index * words_ + word] & mask) != 0); });
    }
    return !is_taken;
  }

  [[nodiscard]] bool is_free(int index, const Lifetime& lifetime) const {
    return std::all_of(lifetime.begin(), lifetime.end(), [&](Stretch stretch) { return is_free(index, stretch); });
  }

  void take(int index, const Lifetime& lifetime) {
    bits_.resize(std::max(bits_.size(), (index + 1) * words_));
    for (const Stretch stretch : lifetime) {
      for_words(stretch, [&](size_t word, uint64_t mask) { return (bits_[index * words_ + word] |= mask) != 0; });
    }
  }

 private:
  // Until `visit` gives false.
  static void for_words(Stretch stretch, const auto& visit) {
    for (uint32_t moment = stretch.start; moment < stretch.end; moment = (moment / 64 + 1) * 64) {
      const uint32_t count = std::min(stretch.end - moment, 64 - moment % 64);
      if (!visit(moment / 64, ~uint64_t{0} >> (64 - count) << moment % 64)) {
        return;
      }
    }
  }

  size_t words_;
  std::vector<uint64_t> bits_;
};

class Allocator {
 public:
  Allocator(const Body& body, Allocation& allocation)
      : body_(body),
        registers_(allocation.registers),
        windows_(allocation.windows),
        lifetimes_(find_lifetimes(body)),
        timetable_(2 * lifetimes_.order.size()),
        leaders_(body.instructions.size()),
        is_argument_(body.instructions.size()) {
    registers_.assign(body.instructions.size(), Allocation::unused);
    std::iota(leaders_.begin(), leaders_.end(), 0);
  }

  std::optional<Value> run() {
    const std::vector<Value>& order = lifetimes_.order;
    const std::vector<Value> backward(order.rbegin(), order.rend());
    for (const Value value : backward) {
      body_[value].is(Kind::phi) ? join_operands(value) : find_arguments(value);
    }
    for (const Value value : order) {
      if (body_[value].is(Kind::move)) {
        join(value, body_[value].a);
      }
    }
    for (const Value value : order) {
      if (body_[value].is(Kind::parameter)) {
        give(leader_of(value), body_[value].number);
      }
    }
    for (const Value value : order) {
      const Value leader = leader_of(value);
      if (registers_[leader] == Allocation::unused && !lifetimes_.of[leader].empty() && !is_argument_[value]) {
        // A call leaves its result above all that lives through it, and there it may as well stay.
        int index = body_[value].is_call() ? lowest_window(value) : 0;
        index = index > highest_kept_result ? 0 : index;
        for (; !timetable_.is_free(index, lifetimes_.of[leader]); ++index) {
        }
        if (index >= spare_register) {
          return value;
        }
        give(leader, index);
      }
      registers_[value] = registers_[leader];
    }
    // A call among the arguments of another comes earlier, and its window goes above those.
    for (const Value value : backward) {
      if (body_[value].is_call() && !place_window(value)) {
        return value;
      }
    }
    return std::nullopt;
  }

 private:
  Value leader_of(Value value) {
    for (; leaders_[value] != value; value = leaders_[value]) {
      leaders_[value] = leaders_[leaders_[value]];
    }
    return value;
  }

  // What comes round a loop is listed last, and matters most.
  void join_operands(Value phi) {
    const std::vector<Value>& operands = body_.lists[body_[phi].list];
    std::for_each(operands.rbegin(), operands.rend(), [&](Value operand) { join(phi, operand); });
  }

  void join(Value value, Value operand) {
    Lifetime& own = lifetimes_.of[leader_of(value)];
    Lifetime& other = lifetimes_.of[leader_of(operand)];
    if (!body_[operand].floats() && !overlap(own, other)) {
      const auto middle = own.insert(own.end(), other.begin(), other.end());
      std::inplace_merge(own.begin(), middle, own.end(), [](Stretch a, Stretch b) { return a.start < b.start; });
      other.clear();
      leaders_[leader_of(operand)] = leader_of(value);
    }
  }

  void find_arguments(Value call) {
    for (const Value argument : body_.lists[body_[call].list]) {
      const Instruction& made = body_[argument];
      is_argument_[argument] = lifetimes_.use_counts[argument] == 1 && made.block == body_[call].block &&
                               !made.is(Kind::phi) && !made.is(Kind::parameter);
    }
  }

  void give(Value value, int index) {
    registers_[value] = static_cast<int16_t>(index);
    timetable_.take(index, lifetimes_.of[value]);
  }

  [[nodiscard]] int lowest_window(Value call) const {
    const Stretch after{lifetimes_.moments[call] + 1, lifetimes_.moments[call] + 2};
    int window = timetable_.size();
    while (window > 0 && (window - 1 == registers_[call] || timetable_.is_free(window - 1, after))) {
      --window;
    }
    return window;
  }

  // It is best where the result is wanted.
  bool place_window(Value call) {
    const std::vector<Value>& arguments = body_.lists[body_[call].list];
    const int result = registers_[call];
    int window = lowest_window(call);
    const auto fits = [&](int first) {
      return std::all_of(arguments.begin(), arguments.end(), [&](const Value& argument) {
        return !is_argument_[argument] ||
               timetable_.is_free(first + static_cast<int>(&argument - arguments.data()), lifetimes_.of[argument]);
      });
    };
    for (window = result >= window && fits(result) ? result : window; !fits(window); ++window) {
    }
    if (window + std::max<int>(static_cast<int>(arguments.size()), 1) > spare_register) {
      return false;
    }
    windows_[call] = window;
    for (const Value argument : arguments) {
      if (is_argument_[argument]) {
        give(argument, window);
      }
      ++window;
    }
    return true;
  }

  const Body& body_;
  std::vector<int16_t>& registers_;
  std::unordered_map<Value, int>& windows_;
  Lifetimes lifetimes_;
  Timetable timetable_;
  std::vector<Value> leaders_;  // each group's leader has the lifetime of the whole
  std::vector<bool> is_argument_;
};

}  // namespace

std::optional<Value> allocate_registers(const Body& body, Allocation& allocation) {
  return Allocator(body, allocation).run();
}

}  // namespace mote::lang::ir
