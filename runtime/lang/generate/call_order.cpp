#include "lang/generate/call_order.hpp"

#include <fmt/format.h>

namespace mote::lang {
namespace {

void find_mentions(const Node& node, std::vector<const Node*>& mentions) {
  const bool names_function = node.is_constant() && node.type->is(Type::Kind::function) && node.value != 0;
  if (names_function || node.is(Node::Kind::call) || node.is(Node::Kind::await)) {
    mentions.push_back(&node);
  }
  for (const Node* part : node.operands) {
    find_mentions(*part, mentions);
  }
}

}  // namespace

// It keeps a stack of its own, since a chain of calls may be as long as the cart.
std::vector<const Routine*> order_by_calls(Sources& sources, const std::deque<Routine>& routines, size_t first) {
  enum class State : uint8_t { unmet, open, placed };
  std::vector<State> states(first, State::placed);
  states.resize(routines.size());
  std::vector<const Routine*> order;
  std::vector<const Node*> mentions;
  std::vector<std::pair<const Routine*, size_t>> path;  // each with the start of its mentions
  const auto open = [&](const Routine& routine) {
    if (states[routine.index] == State::unmet) {
      states[routine.index] = State::open;
      path.emplace_back(&routine, mentions.size());
      find_mentions(*routine.body, mentions);
    }
  };
  for (size_t root = first; root < routines.size(); ++root) {
    for (open(routines[root]); !path.empty();) {
      if (const auto [routine, start] = path.back(); mentions.size() == start) {
        states[routine->index] = State::placed;
        order.push_back(routine);
        path.pop_back();
        continue;
      }
      const Node& mention = *mentions.back();
      mentions.pop_back();
      const Routine& named = mention.is_constant() ? routines[mention.value - 1] : *mention.routine;
      if (mention.is(Node::Kind::await) && states[named.index] == State::open) {
        sources.fail(mention.span, fmt::format("the task `{}` would wait for itself", named.name),
                     fmt::format("use a loop, or `start {}(...)`", named.name));
      }
      if (mention.is(Node::Kind::await) || !named.is_task()) {
        open(named);
      }
    }
  }
  return order;
}

}  // namespace mote::lang
