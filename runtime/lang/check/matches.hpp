// `match`, which becomes a chain of branches or, where it gives a value, of choices.
#pragma once

#include <functional>

#include "lang/check/rules.hpp"

namespace mote::lang {

class Coverage;

class Matches : Rules {
 public:
  using Rules::Rules;

  const Node* match_statement(const Statement& syntax);
  const Node* match_value(const Statement& syntax, const Type* wanted);
  // The test of `if var .member(names) = subject`. `steps` run before it, and `body` after.
  const Node* payload_test(const Expression& pattern, const Expression& subject, Nodes& steps, Nodes& body);

 private:
  Nodes arm_tests(const Statement& syntax, Nodes& steps, const std::function<void(const Arm&, Nodes&)>& check_arm);
  const Node* any_holds(const Nodes& tests, Span span);
  const Node* pattern_test(const Expression& pattern, const Type& whole, const Node* subject, Coverage& covered);
  const Node* member_pattern(const Expression& pattern, const Type& type);
  void bind_payload(const Expression& pattern, const Node* subject, Nodes& steps);
  bool is_exhaustive(const Type& type, Coverage& covered, Span span);
};

}  // namespace mote::lang
