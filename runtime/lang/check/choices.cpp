#include "lang/check/choices.hpp"

#include <algorithm>

#include "lang/check/containers.hpp"
#include "lang/check/conversions.hpp"
#include "lang/check/expressions.hpp"
#include "lang/check/generics.hpp"
#include "lang/check/names.hpp"
#include "lang/lower/optionals.hpp"

namespace mote::lang {

void Choices::add_alternative(Alternatives& alternatives, const Expression& expression) {
  const Type* guide = alternatives.wanted != nullptr ? alternatives.wanted : Conversions::as_guide(alternatives.widest);
  const Node* node =
      alternatives.wanted == nullptr && names_.is_none(expression) ? nullptr : expressions_.check(expression, guide);
  if (node != nullptr && node->type == types_.nothing && (!node->is(Node::Kind::system) || can_finish(*node))) {
    fail(expression.span, "this gives no value");
  }
  if (node != nullptr && node->type != types_.nothing) {
    alternatives.widest =
        conversions_.common_type(alternatives.widest != nullptr ? alternatives.widest : node->type, node->type);
  }
  alternatives.values.emplace_back(node, expression.span);
}

Nodes Choices::settled_alternatives(const Alternatives& alternatives, Span span) {
  const Type* type = alternatives.wanted != nullptr ? alternatives.wanted : alternatives.widest;
  if (type == nullptr) {
    sources_.fail(span, "nothing here says what type this has",
                  "give the variable a type, as in `var best: int? = ...`");
  }
  const auto& values = alternatives.values;
  if (!type->is(Type::Form::optional) &&
      std::any_of(values.begin(), values.end(), [](const auto& given) { return given.first == nullptr; })) {
    type = generics_.optional_of(type, span);
  }
  Nodes settled;
  for (const auto& [node, place] : values) {
    settled.push_back(node == nullptr                ? build_.compose(type, {}, place)
                      : node->type == types_.nothing ? build_.sequence({node}, build_.zero(type, place))
                                                     : conversions_.coerce(node, type, place));
  }
  return settled;
}

const Node* Choices::choice(const Expression& expression, const Type* wanted) {
  const Node* test = expressions_.convert(*expression.first, types_.boolean);
  Alternatives alternatives{wanted};
  add_alternative(alternatives, *expression.second);
  add_alternative(alternatives, *expression.third);
  const Nodes values = settled_alternatives(alternatives, expression.span);
  return build_.choice(test, values[0], values[1]);
}

const Node* Choices::left_of_fallback(const Expression& left) {
  const Node* optional = expressions_.value(left);
  if (!optional->type->is(Type::Form::optional)) {
    sources_.fail(
        left.span, fmt::format("`??` takes an optional on its left, not `{}`", optional->type->name),
        left.kind == Expression::Kind::index && containers_.is_table_item(optional)
            ? fmt::format("`{}.get(key)` gives `none` for a missing key", expressions_.quoted(left.first->span))
            : "");
  }
  return optional;
}

const Node* Choices::with_fallback(const Expression& expression) {
  const Node* optional = left_of_fallback(*expression.first);
  Nodes steps;
  const auto [present, item] = optionals_.open(optional, steps);
  Alternatives alternatives;
  add_alternative(alternatives, *expressions_.remember(*expression.first, item));
  add_alternative(alternatives, *expression.second);
  const Nodes values = settled_alternatives(alternatives, expression.span);
  return build_.sequence(steps, build_.choice(present, values[0], values[1]));
}

}  // namespace mote::lang
