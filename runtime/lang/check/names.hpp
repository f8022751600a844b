// What a name stands for: a local, a type or size of an instance, a declaration or a file.
#pragma once

#include "lang/check/rules.hpp"

namespace mote::lang {

class Names : Rules {
 public:
  using Rules::Rules;

  // Declares a local name in the innermost block. Only `_` may come twice there.
  Binding& bind(Word name, const Node* node, Fixed fixed = Fixed::no);
  // The id of the latest local that the routine can see, or 0.
  [[nodiscard]] uint32_t innermost_binding() const;
  // Makes a node a place where a debugger can stop, and see the locals up to `innermost`.
  const Node* mark(const Node* node, Span span, uint32_t innermost);
  // Notes that a name in the source stands for that declaration.
  Symbol* use(Word name, Symbol* symbol);
  // Null for an unknown name. It passes over locals.
  Symbol* lookup(Word name);
  // The file that the expression stands for in front of a `.`, if any.
  const Module* file_named_by(const Expression& owner);
  // What `name` or `file.name` stands for; null for a local, an unknown name or any other expression.
  Symbol* symbol_named_by(const Expression& expression);
  // `none` is a word of the language only where nothing else has that name.
  bool is_none(const Expression& expression);
  const Node* named_value(const Expression& expression, const Type* wanted);
  const Node* symbol_value(Symbol& symbol, Span span, const Type* wanted);
  // Tells the listener which field, member or method of that type a name is.
  void note_member(Word name, const Type& owner);
};

}  // namespace mote::lang
