// Members and indexes, and the way in to every other kind of expression. `wanted` only helps to read an expression;
// `convert` also insists on it.
#pragma once

#include "lang/check/rules.hpp"

namespace mote::lang {

class Expressions : Rules {
 public:
  using Rules::Rules;

  const Node* check(const Expression& expression, const Type* wanted = nullptr);
  const Node* value(const Expression& expression, const Type* wanted = nullptr);
  const Node* convert(const Expression& expression, const Type* type);
  // An expression of the checker's own making, which lasts as long as the checker.
  const Expression* keep(Expression expression);
  // The same expression, but one that gives `node` without being checked again.
  const Expression* remember(const Expression& expression, const Node* node);
  // The code on one line. Reading it again counts as work on constants, since quotes may lie within quotes.
  std::string quoted(Span code);
  // The local that an expression is a part of, if any.
  [[nodiscard]] const Binding* root_of(const Expression& expression) const;
  // Insists that `place`, which `expression` gave, can be written.
  const Node* changeable(const Node* place, const Expression& expression);
  [[nodiscard]] std::string member_hint(const Type& type, std::string_view name) const;
  // The enum that a `.member` is meant to be of.
  const Type* wanted_enum(const Expression& shorthand, const Type* wanted);
  const Field& find_member(const Type* enumeration, Word name);
  // Only the prelude and a debugger see the fields of the records that stand for something else.
  [[nodiscard]] const Field* visible_field(const Type& type, std::string_view name) const;
  const Node* field_of(const Node* base, const Expression& member);

 private:
  const Node* member(const Expression& expression, const Type* wanted);
  const Node* index(const Expression& expression);

  Pool<Expression> made_;
};

}  // namespace mote::lang
