// `if` and the loops.
#pragma once

#include <functional>

#include "lang/check/rules.hpp"

namespace mote::lang {

class Control : Rules {
 public:
  using Rules::Rules;

  // The arms of an `if` from `first` on. An arm that binds a name opens a block, and the later arms lie inside it.
  const Node* branch(const Statement& syntax, size_t first = 0);
  const Node* loop_exit(Node::Kind kind, const Node* loop, Span span);
  const Node* while_loop(const Statement& syntax);
  const Node* for_loop(const Statement& syntax);
  const Node* removal(const Statement& syntax);

 private:
  using Tests = std::vector<const Expression*>;

  Tests binding_tests(const Expression& condition);
  const Node* chained_branch(const Statement& syntax, size_t position, const Tests& tests);
  const Node* if_all(std::span<const Expression* const> tests, const std::function<const Node*()>& check_body);
  const Node* condition(const Expression& expression);
  const Node* unwrap(const Expression& binding, Nodes& steps, Nodes& body);
  const Node* loop_body(const Statement& body, const Node* loop);
  void through_range(const Statement& syntax, Node& loop, Nodes& steps);
  void through_collection(const Statement& syntax, Node& loop, Nodes& steps, Nodes& body);
};

}  // namespace mote::lang
