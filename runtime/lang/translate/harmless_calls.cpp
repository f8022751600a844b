#include "lang/translate/harmless_calls.hpp"

#include <algorithm>

#include "core/system_call.hpp"

namespace mote::lang {
namespace {

// Whether a place lies in a local variable itself, and not in something that one points at.
bool is_in_local(const Node& place) {
  const bool is_part = (place.is(Node::Kind::field) || place.is(Node::Kind::item)) && place[0].type->is_aggregate();
  return is_part ? is_in_local(place[0]) : place.is(Node::Kind::local);
}

bool only_computes(std::string_view system_call) {
  const std::span<const SystemCall> calls = math_device().calls;
  return system_call == "fail" ||
         std::any_of(calls.begin(), calls.end(), [&](const SystemCall& call) { return call.name() == system_call; });
}

bool is_harmless(const Node& node, bool in_callee, int& nodes_left) {
  if (--nodes_left < 0) {
    return false;
  }
  bool harmless = true;
  switch (node.kind) {
    case Node::Kind::assign:
    case Node::Kind::update: harmless = in_callee && is_in_local(node[0]); break;
    case Node::Kind::call: harmless = is_harmless(*node.routine->body, true, nodes_left); break;
    case Node::Kind::system: harmless = only_computes(*node.name); break;
    case Node::Kind::call_value:
    case Node::Kind::wait:
    case Node::Kind::await: harmless = false; break;
    default: break;
  }
  return harmless && std::all_of(node.operands.begin(), node.operands.end(),
                                 [&](const Node* part) { return is_harmless(*part, in_callee, nodes_left); });
}

}  // namespace

bool changes_nothing(const Node& call) {
  int nodes_left = 300;
  return call.is(Node::Kind::call) && !call.routine->is_task() && is_harmless(call, false, nodes_left);
}

}  // namespace mote::lang
