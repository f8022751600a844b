// Blocks, local declarations, assignment and `return`.
#pragma once

#include "lang/check/rules.hpp"

namespace mote::lang {

class Statements : Rules {
 public:
  using Rules::Rules;

  // In a block, `earlier` has the statements so far. A declaration adds to them what must come before it.
  const Node* statement(const Statement& syntax, Nodes* earlier = nullptr);
  // A statement with an error counts as one that never ends, so that a missing `return` is not reported after it.
  const Node* attempted_statement(const Statement& syntax, Nodes* earlier = nullptr);
  const Node* block(const Statement& syntax);
  // Declares a variable, which has the type of its first value if `type` is null.
  const Node* local_variable(const Type* type, const Node* initial, Span span, Nodes& steps);
  const Node* give_value(const Expression& expression, Span span);

 private:
  const Node* binding_statement(const Statement& syntax, Nodes* earlier);
  const Expression* guarded(const Expression* value, Nodes* earlier);
  const Node* referred_place(const Binder& binder);
  const Node* assignment(const Statement& syntax);
  const Node* compound(std::string_view symbol, const Node* place, const Node* amount, Span span);
  const Node* evaluation(const Expression& expression);
  const Node* give(const Statement& syntax);
  const Node* address_or_zero(const Expression& expression, const Type* optional);
};

}  // namespace mote::lang
