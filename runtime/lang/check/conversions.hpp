// The conversions that happen by themselves, and the rule that keeps a view from outliving what it views.
#pragma once

#include "lang/check/rules.hpp"

namespace mote::lang {

class Conversions : Rules {
 public:
  using Rules::Rules;

  bool can_coerce(const Type* from, const Type* type);
  const Node* coerce(const Node* node, const Type* type, Span span);
  [[noreturn]] void mismatch(const Type* found, const Type* wanted, Span span);
  [[noreturn]] void refuse_to_keep(const Type& closure, Span span);
  // Insists that a value can be kept after the statement that made it.
  const Node* lasting(const Node* node, Span span);
  // What a value of this type tells its neighbours to be. A number or text tells nothing, since a neighbour may be
  // wider.
  static const Type* as_guide(const Type* type);
  // The type that values of both types can take, or else the first.
  const Type* common_type(const Type* a, const Type* b);

 private:
  const Node* to_optional(const Node* node, const Type* type, Span span);
  const Node* to_slice(const Node* collection, const Type* type, Span span);
};

}  // namespace mote::lang
