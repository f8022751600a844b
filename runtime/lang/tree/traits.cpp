// What can be told of a node by looking at it and its operands.
#include <algorithm>

#include "lang/tree/builder.hpp"

namespace mote::lang {
namespace {

bool leaves(const Node& node, const Node* loop) {
  if (node.is(Node::Kind::leave)) {
    return node.target == loop;
  }
  const bool has_statements = node.is(Node::Kind::block) || node.is(Node::Kind::branch) || node.is(Node::Kind::loop);
  return has_statements &&
         std::any_of(node.operands.begin(), node.operands.end(), [&](const Node* part) { return leaves(*part, loop); });
}

}  // namespace

// The compiler's own temporaries are not changeable, so writing them does not count.
bool has_effects(const Node& value) {
  const bool writes = (value.is(Node::Kind::assign) || value.is(Node::Kind::update)) && value[0].traits.changeable;
  return writes || value.is(Node::Kind::call) || value.is(Node::Kind::call_value) ||
         std::any_of(value.operands.begin(), value.operands.end(), [](const Node* part) { return has_effects(*part); });
}

bool items_last(const Node& collection) {
  return !collection.traits.fleeting || collection.traits.items_last || collection.type->writable;
}

bool can_finish(const Node& statement) {
  const auto parts = statement.operands;
  switch (statement.kind) {
    case Node::Kind::give: return false;
    case Node::Kind::system: return *statement.name != "fail" && *statement.name != "quit";
    case Node::Kind::block:
      return std::all_of(parts.begin(), parts.end(), [](const Node* part) { return can_finish(*part); });
    case Node::Kind::branch:
      for (size_t body = 1; body < parts.size(); body += 2) {
        if (can_finish(*parts[body])) {
          return true;
        }
      }
      return parts.size() % 2 == 0 || can_finish(*parts.back());
    case Node::Kind::loop:
      return !statement[0].is_constant() || statement[0].value == 0 || leaves(statement[1], &statement);
    default: return true;
  }
}

}  // namespace mote::lang
