#include "lang/debug/recorder.hpp"

namespace mote::lang {
namespace {

void find_place(const Node& node, Variable& variable) {
  switch (node.kind) {
    case Node::Kind::local:
      variable.local = node.local;
      variable.object = node.local->object;
      variable.offsets = {0};
      break;
    case Node::Kind::field:
      find_place(node[0], variable);
      variable.offsets.back() += node.value;
      break;
    case Node::Kind::pointee:
      find_place(node[0], variable);
      if (!node[0].is_constant()) {
        variable.offsets.push_back(0);
      }
      break;
    case Node::Kind::convert: find_place(node[0], variable); break;
    default: variable.offsets = {node.value};
  }
}

}  // namespace

void Recorder::bind(std::string_view name, const Node* node, std::string_view outer) {
  Name* before = latest_[outer.data()];
  latest_[name.data()] = &names_.emplace_back(Name{name, node, before});
}

void Recorder::mark(const Node* statement, Span span, std::string_view innermost) {
  marks_.emplace(statement, Mark{span, latest_[innermost.data()]});
}

const SourceStatement* Recorder::statement_for(const Node& node, const SourceStatement* open) {
  const auto mark = marks_.find(&node);
  if (mark == marks_.end() || (open != nullptr && open->node == &node)) {
    return nullptr;
  }
  return &statements_.emplace_back(SourceStatement{&node, mark->second.span, variable_for(mark->second.innermost)});
}

// The translator has given objects to all that a statement sees by the time that it comes to the statement.
const Variable* Recorder::variable_for(Name* name) {
  if (name == nullptr) {
    return nullptr;
  }
  Variable variable{.name = name->text, .type = name->node->type, .outer = variable_for(name->outer)};
  name->node->is_known() ? void(variable.known = name->node) : find_place(*name->node, variable);
  if (name->variable == nullptr || *name->variable != variable) {
    name->variable = &variables_.emplace_back(std::move(variable));
  }
  return name->variable;
}

}  // namespace mote::lang
