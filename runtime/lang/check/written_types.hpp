// Types as they are written, and the declarations of structs and enums.
#pragma once

#include <deque>

#include "lang/check/rules.hpp"

namespace mote::lang {

class WrittenTypes : Rules {
 public:
  using Rules::Rules;

  void declare_types();
  // Gives a struct or an enum its type, which has no fields until it is laid out.
  void declare_type(Symbol& symbol);
  void resolve_type(Symbol& symbol);
  const Type* lay_out(const Type* type, Span use);
  // With `laid_out` false a struct may still lack its fields, so that it can mention itself behind an address.
  const Type* type_of(const TypeSyntax& syntax, bool laid_out = true);
  // A parameter or a result, which is nothing if `syntax` is null.
  Passing passing_of(const TypeSyntax* syntax, bool laid_out);
  uint32_t capacity(const Expression& expression);
  // The declaration that a name in a type stands for. A local variable does not hide a type.
  Symbol& type_symbol(const Expression& path);
  // Null when the expression is not the name of a type. A generic's name stands for `wanted`, if that is an instance.
  const Type* type_named_by(const Expression& expression, const Type* wanted = nullptr);

 private:
  void add_payloads(Symbol& enumeration);
  const Type* written_type(const TypeSyntax& syntax);
  const Type* function_type(const TypeSyntax& syntax);
  const Type* array_type(const TypeSyntax& syntax);

  std::deque<Symbol> payloads_;
};

}  // namespace mote::lang
