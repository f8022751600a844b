#include "lang/lower/numbers.hpp"

namespace mote::lang {

namespace {

constexpr int32_t fraction_bits = 16;

// Whether an int is sure to fit in a fix.
bool is_small(const Node& whole) {
  return whole.is_constant() ? whole.value >= INT16_MIN && whole.value <= INT16_MAX
                             : whole.is_place() && whole.type->size < sizeof(int32_t);
}

}  // namespace

const Node* Numbers::widen(const Node* number) {
  if (number->type != types_.fix && number->is_constant() && !is_small(*number)) {
    fail(number->span, "{} does not fit in a fix, which goes from -32768 to just under 32768", number->value);
  }
  return nearest_fix(number);
}

const Node* Numbers::nearest_fix(const Node* number) {
  return number->type == types_.fix ? number : build_.unary("fix"_op, number, types_.fix);
}

// Drops the bits that do not fit. They make no difference to a sum or a remainder that does.
const Node* Numbers::wrapped_fix(const Node* number) {
  return number->type == types_.fix ? number : shifted(operations::shift_left, number, types_.fix);
}

const Node* Numbers::shifted(const Operation& shift, const Node* number, const Type* type) {
  return build_.binary(shift, number, build_.integer(fraction_bits, number->span), type, number->span);
}

const Node* Numbers::round_down(const Node* number) {
  return number->type == types_.fix ? shifted(operations::shift_right, number, types_.integer) : number;
}

const Node* Numbers::round_up(const Node* number) {
  if (number->type != types_.fix) {
    return number;
  }
  const Span span = number->span;
  const Node* negated = build_.binary(operations::fix_multiply, number, build_.integer(-1, span), types_.integer, span);
  return calculate(operations::subtract, build_.integer(0, span), negated, span);
}

const Node* Numbers::round_to_nearest(const Node* number) {
  if (number->type != types_.fix) {
    return number;
  }
  const Span span = number->span;
  const Node* halves = calculate(operations::shift_right, number, build_.integer(fraction_bits - 1, span), span);
  return calculate(operations::shift_right, build_.plus(halves, 1), build_.integer(1, span), span);
}

const Node* Numbers::calculate(const Operation& operation, const Node* left, const Node* right, Span span) {
  const bool left_is_fix = left->type == types_.fix;
  const bool right_is_fix = right->type == types_.fix;
  if (!left_is_fix && !right_is_fix) {
    return build_.binary(operation, left, right, types_.integer, span);
  }
  const auto apply = [&](const Operation& chosen, const Node* a, const Node* b) {
    return build_.binary(chosen, a, b, types_.fix, span);
  };
  if (&operation == &operations::minimum || &operation == &operations::maximum) {
    return apply(operation, nearest_fix(left), nearest_fix(right));
  }
  if (&operation == &operations::multiply) {
    return apply(left_is_fix && right_is_fix ? operations::fix_multiply : operation, left, right);
  }
  const bool divides = &operation == &operations::divide;
  if (&operation == &operations::shift_left || &operation == &operations::shift_right || (divides && !right_is_fix)) {
    return apply(operation, left, right);
  }
  if ((divides || &operation == &operations::modulo) && left_is_fix != right_is_fix &&
      !is_small(left_is_fix ? *right : *left)) {
    return divide_large(divides, left, right, span);
  }
  if (left->is_constant() && right->is_constant() && left_is_fix != right_is_fix && !divides &&
      &operation != &operations::modulo) {
    const auto exact = [&](const Node* number) {
      return number->value * int64_t{number->type == types_.fix ? 1 : fix_one};
    };
    const int64_t sum = exact(left) + (&operation == &operations::add ? exact(right) : -exact(right));
    if (sum != arithmetic::wrap(sum)) {
      widen(left_is_fix ? right : left);  // for its error, if the int is to blame
    }
  }
  return apply(divides ? operations::fix_divide : operation, wrapped_fix(left), wrapped_fix(right));
}

// Long division, where the int may not fit in a fix: first the whole quotient, then what is left over.
const Node* Numbers::divide_large(bool wants_quotient, const Node* left, const Node* right, Span span) {
  // Two ints divide to a fix just as two fixes do.
  if (wants_quotient && right->is_constant() && right->value % fix_one == 0) {
    return build_.binary(operations::fix_divide, left, round_down(right), types_.fix, span);
  }
  Nodes steps;
  build_.settle_both(left, right, steps);
  const auto apply = [&](const Operation& operation, const Node* a, const Node* b, const Type* type) {
    return build_.binary(operation, a, b, type, span);
  };
  const Node* whole = left->type == types_.fix ? round_down(apply(operations::divide, left, right, types_.fix))
                                               : apply(operations::fix_divide, left, right, types_.integer);
  whole = build_.hold(whole, steps);
  const Node* taken = apply(operations::multiply, whole, wrapped_fix(right), types_.fix);
  const Node* rest = apply(operations::subtract, wrapped_fix(left), taken, types_.fix);
  if (!wants_quotient) {
    return build_.sequence(steps, rest);
  }
  const Node* fraction = apply(operations::fix_divide, rest, right, types_.fix);
  return build_.sequence(steps, apply(operations::add, wrapped_fix(whole), fraction, types_.fix));
}

const Node* Numbers::compare_numbers(Relation relation, const Node* left, const Node* right) {
  const bool left_is_fix = left->type == types_.fix;
  if (left_is_fix == (right->type == types_.fix)) {
    return build_.compare(relation, left, right);
  }
  if (is_small(left_is_fix ? *right : *left)) {
    return build_.compare(relation, nearest_fix(left), nearest_fix(right));
  }
  switch (relation) {
    case Relation::less:
    case Relation::at_least: return build_.compare(relation, round_down(left), round_up(right));
    case Relation::at_most:
    case Relation::greater: return build_.compare(relation, round_up(left), round_down(right));
    default: break;
  }
  Nodes steps;
  build_.settle_both(left, right, steps);
  const Node* equal = build_.logical(Node::Kind::both, compare_numbers(Relation::at_most, left, right),
                                     compare_numbers(Relation::at_least, left, right));
  return build_.sequence(steps, relation == Relation::equal ? equal : build_.negation(equal));
}

}  // namespace mote::lang
