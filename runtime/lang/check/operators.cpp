// The checker's rules for numbers and operators.
#include <array>

#include "lang/check/checker.hpp"

namespace mote::lang {
namespace {

const Operation* bit_operation(std::string_view symbol) {
  return symbol == "&" ? &operations::bit_and : symbol == "|" ? &operations::bit_or : &operations::bit_xor;
}

}  // namespace

// The sign is read with the literal, because the least value has no positive twin.
const Node* Checker::number(const Expression& literal, bool negated) {
  const bool is_fix = literal.kind == Expression::Kind::fix;
  const int64_t value = negated ? -literal.number : literal.number;
  if (literal.number > INT32_MAX && value != INT32_MIN) {
    fail(literal.span, "this does not fit in {}",
         is_fix ? "a fix, which goes from -32768 to just under 32768" : "an int, which goes up to 2147483647");
  }
  return build_.constant(is_fix ? types_.fix : types_.integer, arithmetic::wrap(value), literal.span);
}

const Node* Checker::unary(const Expression& expression) {
  const std::string_view symbol = expression.word.text;
  const Expression& operand = *expression.first;
  const Span span = expression.span;
  if (symbol == "!") {
    return build_.negation(convert(operand, types_.boolean));
  }
  if (symbol == "~") {
    return build_.binary(operations::bit_xor, convert(operand, types_.integer), build_.integer(-1, span),
                         types_.integer, span);
  }
  if (operand.kind == Expression::Kind::integer || operand.kind == Expression::Kind::fix) {
    return number(operand, symbol == "-");
  }
  return calculate(symbol, build_.integer(0, span), numeric(operand), span);
}

// Each side may be a `.member` of the other's enum.
std::pair<const Node*, const Node*> Checker::operands(const Expression& expression) {
  const auto guide = [](const Node* other) { return other->type->is(Type::Kind::enumeration) ? other->type : nullptr; };
  if (expression.first->kind == Expression::Kind::shorthand) {
    const Node* right = value(*expression.second);
    return {value(*expression.first, guide(right)), right};
  }
  const Node* left = value(*expression.first);
  return {left, value(*expression.second, guide(left))};
}

const Node* Checker::binary(const Expression& expression) {
  const Word symbol = expression.word;
  if (symbol.text == "&&" || symbol.text == "||") {
    const Node* left = convert(*expression.first, types_.boolean);
    return build_.logical(symbol.text == "&&" ? Node::Kind::both : Node::Kind::either, left,
                          convert(*expression.second, types_.boolean));
  }
  const auto [left, right] = operands(expression);
  return relation_of(symbol.text) ? comparison(symbol, left, right) : calculate(symbol.text, left, right, symbol.span);
}

const Node* Checker::calculate(std::string_view symbol, const Node* left, const Node* right, Span span) {
  const Type* a = types_.read_as(left->type);
  const Type* b = types_.read_as(right->type);
  const bool is_shift = symbol == "<<" || symbol == ">>";
  const bool is_bitwise = symbol == "&" || symbol == "|" || symbol == "^";
  if (!a->is_number() || !b->is_number() || ((is_shift || is_bitwise) && b == types_.fix) ||
      (is_bitwise && a == types_.fix)) {
    sources_.fail(span, fmt::format("`{}` cannot take `{}` and `{}`", symbol, a->name, b->name),
                  a->is_text() || b->is_text()        ? "join strings by interpolation, as in \"{a}{b}\""
                  : is_bitwise && a == types_.boolean ? "use `&&`, `||` or `!=` on bools"
                                                      : "`int(x)` makes a whole number of a fix, a bool or an enum");
  }
  const auto apply = [&](const Operation& operation, const Type* type) {
    return build_.binary(operation, left, right, type, span);
  };
  if (is_shift) {
    return apply(symbol == "<<" ? operations::shift_left : operations::shift_right, a);
  }
  if (is_bitwise) {
    return apply(*bit_operation(symbol), a);
  }
  // A fix is scaled by an int as it stands, which is exact and works for an int too large to widen.
  const Type* type = common_type(a, b);
  if (symbol == "*") {
    return apply(a == types_.fix && b == types_.fix ? operations::fix_multiply : operations::multiply, type);
  }
  if (symbol == "/" && b == types_.integer) {
    return apply(operations::divide, type);
  }
  left = coerce(left, type, span);
  right = coerce(right, type, span);
  return apply(symbol == "+"   ? operations::add
               : symbol == "-" ? operations::subtract
               : symbol == "%" ? operations::modulo
                               : operations::fix_divide,
               type);
}

std::optional<Relation> Checker::relation_of(std::string_view symbol) {
  constexpr std::array<std::string_view, 6> spellings{"==", "!=", "<", "<=", ">", ">="};
  const auto* found = std::find(spellings.begin(), spellings.end(), symbol);
  return found == spellings.end() ? std::nullopt : std::optional(static_cast<Relation>(found - spellings.begin()));
}

const Node* Checker::comparison(Word symbol, const Node* left, const Node* right) {
  const Relation relation = relation_of(symbol.text).value_or(Relation::equal);
  const Type* a = types_.read_as(left->type);
  const Type* b = types_.read_as(right->type);
  if (a->is_text() && b->is_text()) {
    const Node* order = build_.system("compare_text", {text_of(left), text_of(right)}, types_.integer, symbol.span);
    return build_.compare(relation, order, build_.integer(0, symbol.span));
  }
  if (a->is_number() && b->is_number()) {
    const Type* type = common_type(a, b);
    left = coerce(left, type, symbol.span);
    return build_.compare(relation, left, coerce(right, type, symbol.span));
  }
  const bool only_equality = relation == Relation::equal || relation == Relation::unequal;
  if (a != b ||
      !(a->is(Type::Kind::enumeration) || (only_equality && (a == types_.boolean || a->is(Type::Kind::function))))) {
    sources_.fail(symbol.span, fmt::format("`{}` cannot compare `{}` with `{}`", symbol.text, a->name, b->name),
                  a == b && a->is_aggregate()             ? "compare their parts"
                  : a == types_.boolean && b->is_number() ? "for a range, write `a < b && b < c`"
                                                          : "");
  }
  return build_.compare(relation, left, right);
}

const Node* Checker::choice(const Expression& expression, const Type* wanted) {
  const Node* test = convert(*expression.first, types_.boolean);
  const Node* if_true = value(*expression.second, wanted);
  const Node* if_false = value(*expression.third, wanted != nullptr ? wanted : as_guide(if_true->type));
  const Type* type = wanted != nullptr ? wanted : common_type(if_true->type, if_false->type);
  if_true = coerce(if_true, type, expression.second->span);
  return build_.choice(test, if_true, coerce(if_false, type, expression.third->span));
}

}  // namespace mote::lang
