// Arithmetic on ints and fixes. Where the two meet, the answer is exact whenever it fits in a fix.
#pragma once

#include "lang/lower/lowerer.hpp"

namespace mote::lang {

class Numbers : Lowerer {
 public:
  using Lowerer::Lowerer;

  // The nearest fix. A constant must fit.
  const Node* widen(const Node* number);
  const Node* round_down(const Node* number);
  // A product with the least negative fix is the negated number's whole part, and it cannot wrap.
  const Node* round_up(const Node* number);
  // It counts in halves, so that the greatest fix does not wrap.
  const Node* round_to_nearest(const Node* number);
  // `operation` is the one for ints. The result is a fix if either number is one.
  const Node* calculate(const Operation& operation, const Node* left, const Node* right, Span span);
  // An int that may not fit in a fix is compared with the fix rounded to an int, in the direction that keeps the
  // answer.
  const Node* compare_numbers(Relation relation, const Node* left, const Node* right);

 private:
  const Node* nearest_fix(const Node* number);
  const Node* wrapped_fix(const Node* number);
  const Node* shifted(const Operation& shift, const Node* number, const Type* type);
  const Node* divide_large(bool wants_quotient, const Node* left, const Node* right, Span span);
};

}  // namespace mote::lang
