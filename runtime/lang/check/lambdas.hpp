// Functions without a name. One that uses no local of the code around it is an ordinary function value. One that does
// is a closure: a record of those locals' addresses, with a type of its own, so that every call of it is direct.
#pragma once

#include <deque>
#include <unordered_map>

#include "lang/check/rules.hpp"

namespace mote::lang {

// What the place of a lambda says about it. A type is null where it says nothing.
struct Expectation {
  bool is_given = false;  // a function is wanted there at all
  bool lasts = false;     // the views in its arguments can be kept
  std::vector<Passing> parameters;
  Passing result;
};

class Lambdas : Rules {
 public:
  using Rules::Rules;

  const Node* lambda_for(const Expression& expression, const Type* wanted);
  const Node* lambda_value(const Expression& expression, const Expectation& expected);
  // What a local name stands for in the routine that is being checked.
  const Node* reach(const Binding& binding);

 private:
  std::vector<Passing> lambda_parameters(const Declaration& function, const Expectation& expected);
  void check_lambda_body(const Symbol& symbol, Lambda& lambda, const std::vector<Passing>& parameters, bool lasts);
  const Node* short_body(const Statement& body);
  const Node* reach_from(Lambda* lambda, const Binding& binding);
  const Node* close_over(Symbol& symbol, const Lambda& lambda, Span span);

  std::deque<Lambda> lambdas_made_;  // an editor may come back to a scope that points at one
  std::deque<std::string> lambda_names_;
};

}  // namespace mote::lang
