#include "lang/check/operators.hpp"

#include <algorithm>
#include <array>

#include "lang/check/builtins.hpp"
#include "lang/check/choices.hpp"
#include "lang/check/collections.hpp"
#include "lang/check/conversions.hpp"
#include "lang/check/expressions.hpp"
#include "lang/check/names.hpp"
#include "lang/check/written_types.hpp"
#include "lang/lower/equality.hpp"
#include "lang/lower/numbers.hpp"
#include "lang/lower/optionals.hpp"
#include "lang/lower/texts.hpp"

namespace mote::lang {

namespace {

const Operation& operation_of(std::string_view symbol) {
  switch (symbol[0]) {
    case '+': return operations::add;
    case '-': return operations::subtract;
    case '*': return operations::multiply;
    case '/': return operations::divide;
    case '%': return operations::modulo;
    case '<': return operations::shift_left;
    case '>': return operations::shift_right;
    case '&': return operations::bit_and;
    case '|': return operations::bit_or;
    default: return operations::bit_xor;
  }
}

}  // namespace

const Node* Operators::number(const Expression& literal, bool negated) {
  const bool is_fix = literal.kind == Expression::Kind::fix;
  const int64_t value = negated ? -literal.number : literal.number;
  if (literal.number > INT32_MAX && value != INT32_MIN) {
    fail(literal.span, "this does not fit in {}",
         is_fix ? "a fix, which goes from -32768 to just under 32768" : "an int, which goes up to 2147483647");
  }
  return build_.constant(is_fix ? types_.fix : types_.integer, arithmetic::wrap(value), literal.span);
}

const Node* Operators::unary(const Expression& expression, const Type* wanted) {
  const std::string_view symbol = expression.word.text;
  const Expression& operand = *expression.first;
  const Span span = expression.span;
  if (symbol == "!") {
    return build_.negation(expressions_.convert(operand, types_.boolean));
  }
  if (symbol == "~") {
    return build_.binary(operations::bit_xor, expressions_.convert(operand, types_.integer), build_.integer(-1, span),
                         types_.integer, span);
  }
  if (operand.kind == Expression::Kind::integer || operand.kind == Expression::Kind::fix) {
    return number(operand, symbol == "-");
  }
  const Node* node = expressions_.value(operand, wanted != nullptr && wanted->is_struct() ? wanted : nullptr);
  if (node->type->is_struct()) {
    return arithmetic_on("*", node, build_.integer(symbol == "-" ? -1 : 1, span), span);
  }
  return numbers_.calculate(operation_of(symbol), build_.integer(0, span),
                            builtins_.numeric(*expressions_.remember(operand, node)), span);
}

const Type* Operators::guide_for(std::string_view symbol, const Node& other) {
  return symbol == "*" || symbol == "/" ? nullptr : Conversions::as_guide(other.type);
}

// In `effect == .heal`, a member that is named without its payload stands for any payload. Null for all else.
const Node* Operators::bare_member(const Expression& side, const Node& other, std::string_view symbol) {
  const Type* type = other.type;
  if (!type->is(Type::Form::variant) || (symbol != "==" && symbol != "!=") ||
      (side.kind != Expression::Kind::shorthand &&
       (side.kind != Expression::Kind::member || written_types_.type_named_by(*side.first, type) != type)) ||
      written_types_.lay_out(type, side.span)->find(side.word.text) == nullptr) {
    return nullptr;
  }
  return build_.constant(type->members(), static_cast<int32_t>(expressions_.find_member(type, side.word).offset),
                         side.span);
}

std::pair<const Node*, const Node*> Operators::operands(const Expression& expression, const Type* wanted) {
  const std::string_view symbol = expression.word.text;
  if (needs_context(*expression.first) && !needs_context(*expression.second)) {
    const Node* right = expressions_.value(*expression.second);
    if (const Node* member = bare_member(*expression.first, *right, symbol)) {
      return {member, optionals_.member_of(right)};
    }
    const Type* guide = guide_for(symbol, *right);
    return {expressions_.value(*expression.first, guide != nullptr ? guide : wanted), right};
  }
  const Node* left = expressions_.value(*expression.first, needs_context(*expression.first) ? wanted : nullptr);
  if (const Node* member = bare_member(*expression.second, *left, symbol)) {
    return {optionals_.member_of(left), member};
  }
  const Type* guide = guide_for(symbol, *left);
  return {left, expressions_.value(*expression.second,
                                   guide == nullptr && needs_context(*expression.second) ? wanted : guide)};
}

const Node* Operators::binary(const Expression& expression, const Type* wanted) {
  const Word symbol = expression.word;
  if (symbol.text == "&&" || symbol.text == "||") {
    const Node* left = expressions_.convert(*expression.first, types_.boolean);
    return build_.logical(symbol.text == "&&" ? Node::Kind::both : Node::Kind::either, left,
                          expressions_.convert(*expression.second, types_.boolean));
  }
  if (symbol.text == "??") {
    return choices_.with_fallback(expression);
  }
  if (symbol.text == "in") {
    return collections_.membership(expression);
  }
  const std::optional<Relation> relation = relation_of(symbol.text);
  if ((relation == Relation::equal || relation == Relation::unequal) && names_.is_none(*expression.second)) {
    const Node* optional = expressions_.value(*expression.first);
    if (optional->type->is(Type::Form::optional)) {
      return relation == Relation::equal ? build_.negation(optionals_.is_present(optional))
                                         : optionals_.is_present(optional);
    }
    return comparison(symbol, optional, expressions_.value(*expression.second, optional->type));
  }
  const auto [left, right] =
      operands(expression, !relation && wanted != nullptr && wanted->is_struct() ? wanted : nullptr);
  return relation ? comparison(symbol, left, right) : arithmetic_on(symbol.text, left, right, symbol.span);
}

const Node* Operators::arithmetic_on(std::string_view symbol, const Node* left, const Node* right, Span span) {
  const Type* a = types_.read_as(left->type);
  const Type* b = types_.read_as(right->type);
  const bool is_sum = (symbol == "+" || symbol == "-") && a == b && a->is_struct();
  const bool is_scaled = ((symbol == "*" || symbol == "/") && a->is_struct() && b->is_number()) ||
                         (symbol == "*" && a->is_number() && b->is_struct());
  if (is_sum || is_scaled) {
    return field_by_field(symbol, left, right, span);
  }
  const bool is_shift = symbol == "<<" || symbol == ">>";
  const bool is_bitwise = symbol == "&" || symbol == "|" || symbol == "^";
  if (!a->is_number() || !b->is_number() || ((is_shift || is_bitwise) && b == types_.fix) ||
      (is_bitwise && a == types_.fix)) {
    sources_.fail(span, fmt::format("`{}` cannot take `{}` and `{}`", symbol, a->name, b->name),
                  a->is_text() || b->is_text()        ? "join strings by interpolation, as in \"{a}{b}\""
                  : is_bitwise && a == types_.boolean ? "use `&&`, `||` or `!=` on bools"
                  : a->is(Type::Form::optional) || b->is(Type::Form::optional)
                      ? "an optional may be `none`: give a fallback, as in `(x ?? 0)`"
                  : a->is_struct() || b->is_struct()
                      ? "`+` and `-` take two structs of one type, and `*` and `/` a struct and a number"
                      : "`int(x)` makes a whole number of a fix, a bool or an enum");
  }
  return numbers_.calculate(operation_of(symbol), left, right, span);
}

const Node* Operators::field_by_field(std::string_view symbol, const Node* left, const Node* right, Span span) {
  const Type* type = left->type->is_struct() ? left->type : right->type;
  Nodes steps;
  build_.settle_both(left, right, steps);
  Nodes parts;
  for (const Field& field : type->fields) {
    if (!types_.read_as(field.type)->is_number() && !field.type->is_struct()) {
      fail(span, "`{}` has no arithmetic, because its field `{}` is not a number", type->name, field.name);
    }
    const auto side = [&](const Node* whole) { return whole->type == type ? build_.field(whole, field) : whole; };
    const Node* result = arithmetic_on(symbol, side(left), side(right), span);
    if (!conversions_.can_coerce(result->type, field.type)) {
      fail(span, "`{}` cannot be scaled by a fix, because its field `{}` holds whole numbers", type->name, field.name);
    }
    parts.push_back(build_.part(field.offset, conversions_.coerce(result, field.type, span), field.type));
  }
  return build_.sequence(steps, build_.compose(type, parts, span));
}

std::optional<Relation> Operators::relation_of(std::string_view symbol) {
  constexpr std::array<std::string_view, 6> spellings{"==", "!=", "<", "<=", ">", ">="};
  const auto* found = std::find(spellings.begin(), spellings.end(), symbol);
  return found == spellings.end() ? std::nullopt : std::optional(static_cast<Relation>(found - spellings.begin()));
}

const Node* Operators::comparison(Word symbol, const Node* left, const Node* right) {
  const Relation relation = relation_of(symbol.text).value_or(Relation::equal);
  const Type* a = types_.read_as(left->type);
  const Type* b = types_.read_as(right->type);
  if (a->is_text() && b->is_text()) {
    return texts_.compare_texts(relation, left, right, symbol.span);
  }
  if (a->is_number() && b->is_number()) {
    return numbers_.compare_numbers(relation, left, right);
  }
  const bool only_equality = relation == Relation::equal || relation == Relation::unequal;
  // The prelude can sort by a bool, with `false` first.
  if (a == b && (a->is(Type::Kind::enumeration) || (a == types_.boolean && in_prelude()) ||
                 (only_equality && (a == types_.boolean || a->is(Type::Kind::function))))) {
    return build_.compare(relation, left, right);
  }
  if (only_equality && a->is(Type::Form::optional) && conversions_.can_coerce(b, a)) {
    right = conversions_.coerce(right, b = a, symbol.span);
  } else if (only_equality && b->is(Type::Form::optional) && conversions_.can_coerce(a, b)) {
    left = conversions_.coerce(left, a = b, symbol.span);
  }
  const bool has_same_items = a->item != nullptr && a->item == b->item && !a->is_text() && !b->is_text();
  if (!only_equality ||
      !(has_same_items ? written_types_.lay_out(a->item, symbol.span)->comparable : a == b && a->comparable)) {
    sources_.fail(symbol.span, fmt::format("`{}` cannot compare `{}` with `{}`", symbol.text, a->name, b->name),
                  a == b && only_equality ? "it holds a slice or a closure; compare its other parts"
                  : !only_equality && (a->is(Type::Form::optional) || b->is(Type::Form::optional))
                      ? "an optional may be `none`: give a fallback, as in `(x ?? 0)`"
                  : a == b && a->is_aggregate() ? "only numbers, text and enums without payloads have an order"
                  : a == types_.boolean && b->is_number() ? "for a range, write `a < b && b < c`"
                                                          : "");
  }
  const Node* same = equality_.equal(left, right, symbol.span);
  return relation == Relation::equal ? same : build_.negation(same);
}

}  // namespace mote::lang
