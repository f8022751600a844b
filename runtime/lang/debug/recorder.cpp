#include "lang/debug/recorder.hpp"

namespace mote::lang {
namespace {

// A name stands for a constant, a place that never moves, or the place whose address one of those holds.
void find_home(const Node& node, Variable& variable) {
  using Home = Variable::Home;
  switch (node.kind) {
    case Node::Kind::local: {
      const Local& local = *node.local;
      variable.home = local.constant ? Home::constant : local.in_register ? Home::in_register : Home::in_frame;
      variable.at = local.constant.value_or(static_cast<int32_t>(local.home));
      break;
    }
    case Node::Kind::field:
      find_home(node[0], variable);
      variable.at += node.value;
      break;
    case Node::Kind::pointee: variable.indirect = true; [[fallthrough]];
    case Node::Kind::convert: find_home(node[0], variable); break;
    default:
      variable.home = node.is(Node::Kind::global) ? Home::in_ram
                      : node.is(Node::Kind::data) ? Home::table
                                                  : Home::constant;
      variable.at = node.value;
      variable.bytes = node.is(Node::Kind::data) ? node.bytes : nullptr;
  }
}

}  // namespace

void Recorder::bind(std::string_view name, const Node* node, std::string_view outer) {
  names_[name.data()] = {name, node, outer.data()};
}

void Recorder::mark(const Node* statement, Span span, std::string_view innermost) {
  marks_.emplace(statement, Mark{span, innermost.data()});
}

bool Recorder::open(const Routine& routine, const Node& node, size_t position, uint32_t inlined) {
  const auto mark = marks_.find(&node);
  const bool nested = !open_.empty() && open_.back().routine == &routine;
  std::vector<StatementCode>& statements = statements_[&routine];
  if (mark == marks_.end() ||
      (nested && open_.back().node == &node && statements[open_.back().index].inlined == inlined)) {
    return false;
  }
  statements.push_back({.start = static_cast<uint32_t>(position),
                        .parent = nested ? std::optional(open_.back().index) : std::nullopt,
                        .span = mark->second.span,
                        .inlined = inlined,
                        .variables = variable_for(mark->second.innermost, inlined),
                        .returns = node.is(Node::Kind::give)});
  open_.push_back({&routine, &node, static_cast<uint32_t>(statements.size() - 1)});
  return true;
}

void Recorder::close(size_t position) {
  std::vector<StatementCode>& statements = statements_[open_.back().routine];
  StatementCode& statement = statements[open_.back().index];
  open_.pop_back();
  statement.end = static_cast<uint32_t>(position);
  if (statement.end == statement.start) {
    statements.pop_back();
  }
}

// The generator has chosen the homes of all that a statement sees by the time that it comes to the statement.
const Variable* Recorder::variable_for(const char* name, uint32_t inlined) {
  if (name == nullptr) {
    return nullptr;
  }
  const auto [entry, added] = variables_.try_emplace({name, inlined});
  Variable& variable = entry->second;
  if (added) {
    const Name& declared = names_.at(name);
    variable = {.name = declared.text, .type = declared.node->type, .outer = variable_for(declared.outer, inlined)};
    find_home(*declared.node, variable);
  }
  return &variable;
}

}  // namespace mote::lang
