// Expressions that give one of several values, which must come to one type: `?:`, `??` and the arms of a `match`.
#pragma once

#include "lang/check/rules.hpp"

namespace mote::lang {

// The values so far. One is null for `none`, and has no type if it is a fault.
struct Alternatives {
  const Type* wanted = nullptr;
  const Type* widest = nullptr;
  std::vector<std::pair<const Node*, Span>> values;
};

class Choices : Rules {
 public:
  using Rules::Rules;

  void add_alternative(Alternatives& alternatives, const Expression& expression);
  // All of them, in the type that is wanted or else in one that suits them all.
  Nodes settled_alternatives(const Alternatives& alternatives, Span span);
  const Node* choice(const Expression& expression, const Type* wanted);
  const Node* left_of_fallback(const Expression& left);
  // `optional ?? fallback`
  const Node* with_fallback(const Expression& expression);
};

}  // namespace mote::lang
