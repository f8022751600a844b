// The literals of strings, structs, enums and arrays.
#pragma once

#include "lang/check/rules.hpp"
#include "lang/lower/texts.hpp"

namespace mote::lang {

class Literals : Rules {
 public:
  using Rules::Rules;

  const Node* string_literal(const Expression& expression);
  const Node* record_literal(const Expression& expression, const Type* wanted);
  // The field of an enum's record that holds the payload of that member.
  const Field& payload_of(const Type& enumeration, Word member);
  // A member of an enum. `call` gives its payload, or is null.
  const Node* enum_value(const Type* type, Word name, const Expression* call, Span span);
  const Node* array_literal(const Expression& expression, const Type* wanted);
  const Node* repeat_literal(const Expression& expression, const Type* wanted);

 private:
  const Node* showable(const Node* value, Span span);
  void add_fields(const Node* record, std::vector<Piece>& pieces, Span span);
  const Node* record_of(const Type* type, const std::vector<Labelled>& items, Span span);
  const Node* keyed_literal(const Expression& expression, const Type* wanted);
  const Node* fill(const Type* item, const Nodes& items, const Type* wanted, Span span);
};

}  // namespace mote::lang
