// The operators, on numbers and on structs of numbers, and the comparisons.
#pragma once

#include "lang/check/rules.hpp"

namespace mote::lang {

class Operators : Rules {
 public:
  using Rules::Rules;

  // The sign is read with the literal, because the least value has no positive twin.
  const Node* number(const Expression& literal, bool negated);
  const Node* unary(const Expression& expression, const Type* wanted);
  // What one operand tells the other to be.
  static const Type* guide_for(std::string_view symbol, const Node& other);
  // A side that cannot tell its own type, such as `.left`, goes by the other.
  std::pair<const Node*, const Node*> operands(const Expression& expression, const Type* wanted = nullptr);
  const Node* binary(const Expression& expression, const Type* wanted);
  const Node* arithmetic_on(std::string_view symbol, const Node* left, const Node* right, Span span);
  static std::optional<Relation> relation_of(std::string_view symbol);
  const Node* comparison(Word symbol, const Node* left, const Node* right);

 private:
  const Node* bare_member(const Expression& side, const Node& other, std::string_view symbol);
  const Node* field_by_field(std::string_view symbol, const Node* left, const Node* right, Span span);
};

}  // namespace mote::lang
