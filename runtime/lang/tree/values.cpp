// The builder's operators and other values, which it works out itself where it knows their operands.
#include <algorithm>
#include <bit>

#include <fmt/format.h>

#include "lang/tree/builder.hpp"

namespace mote::lang {

const Node* Builder::convert(const Node* value, const Type* type) {
  if (value->type == type) {
    return value;
  }
  if (value->is_constant()) {
    return constant(type, value->value, value->span);
  }
  return make({Node::Kind::convert, type, value->span, 0, {.fleeting = value->traits.fleeting}}, {value});
}

const Node* Builder::unary(Op op, const Node* value, const Type* type) {
  if (value->is_constant()) {
    return constant(type, describe(op).compute(value->value, 0), value->span);
  }
  return make({.kind = Node::Kind::unary, .type = type, .span = value->span, .op = op}, {value});
}

const Node* Builder::binary(const Operation& operation, const Node* left, const Node* right, const Type* type,
                            Span span) {
  if (right->is_constant()) {
    const int32_t amount = right->value;
    if (describe(operation.with_register).divides && amount == 0) {
      sources_.fail(span, "division by zero");
    }
    if (left->is_constant()) {
      return constant(type, describe(operation.with_register).compute(left->value, amount), span);
    }
    // Division rounds down, so for a power of two it is exactly a shift.
    const bool is_power = amount > 0 && std::has_single_bit(static_cast<uint32_t>(amount));
    if (&operation == &operations::divide && is_power) {
      const int places = std::countr_zero(static_cast<uint32_t>(amount));
      return binary(operations::shift_right, left, integer(places, span), type, span);
    }
    if (&operation == &operations::modulo && is_power) {
      return binary(operations::bit_and, left, integer(amount - 1, span), type, span);
    }
    if (&operation == &operations::subtract) {
      return binary(operations::add, left, integer(-int64_t{amount}, span), type, span);
    }
  } else if (left->is_constant() && operation.commutes) {
    std::swap(left, right);
  }
  return make({.kind = Node::Kind::binary, .type = type, .span = span, .operation = &operation}, {left, right});
}

const Node* Builder::plus(const Node* value, int32_t amount) {
  return binary(operations::add, value, integer(amount, value->span), types_.integer, value->span);
}

const Node* Builder::compare(Relation relation, const Node* left, const Node* right) {
  const Span span = left->span;
  if (left->is_constant() && right->is_constant()) {
    return constant(types_.boolean, arithmetic::holds(relation, left->value, right->value) ? 1 : 0, span);
  }
  return make({.kind = Node::Kind::compare, .type = types_.boolean, .span = span, .relation = relation}, {left, right});
}

const Node* Builder::logical(Node::Kind kind, const Node* left, const Node* right) {
  if (left->is_constant()) {
    return (left->value != 0) == (kind == Node::Kind::both) ? sequence({}, right) : left;
  }
  return make({kind, types_.boolean, left->span}, {left, right});
}

const Node* Builder::negation(const Node* value) {
  if (value->is_constant()) {
    return constant(types_.boolean, value->value == 0 ? 1 : 0, value->span);
  }
  return make({Node::Kind::negation, types_.boolean, value->span}, {value});
}

const Node* Builder::choice(const Node* condition, const Node* if_true, const Node* if_false) {
  if (condition->is_constant()) {
    // A choice is a copy, which must not turn into the variable itself.
    if (const Node* chosen = condition->value != 0 ? if_true : if_false;
        !chosen->type->is_aggregate() || !chosen->traits.changeable) {
      return sequence({}, chosen);
    }
  }
  const Node::Traits traits{.fleeting = if_true->traits.fleeting || if_false->traits.fleeting};
  return make({Node::Kind::choice, if_true->type, condition->span, 0, traits}, {condition, if_true, if_false});
}

const Node* Builder::checked(const Node* index, const Node* length, Span span) {
  if (!index->is_constant() || !length->is_constant()) {
    return make({Node::Kind::checked, types_.integer, span}, {index, length});
  }
  if (index->value < 0 || index->value >= length->value) {
    sources_.fail(span, fmt::format("index {} is out of range: the length is {}", index->value, length->value),
                  index->value == length->value ? "the first item is at 0" : "");
  }
  return index;
}

const Node* Builder::call(Routine& routine, const Nodes& arguments, Span span) {
  const Type* type = routine.result.by_reference ? types_.integer : routine.result.type;
  return make({.kind = Node::Kind::call, .type = type, .span = span, .routine = &routine}, arguments);
}

const Node* Builder::system(std::string_view name, const Nodes& arguments, const Type* type, Span span) {
  const std::string_view& kept = *call_names_.insert(name).first;
  return make({.kind = Node::Kind::system, .type = type, .span = span, .name = &kept}, arguments);
}

const Node* Builder::part(uint32_t offset, const Node* value, const Type* type) {
  return make({Node::Kind::part, type, value->span, static_cast<int32_t>(offset)}, {value});
}

const Node* Builder::compose(const Type* type, const Nodes& parts, Span span) {
  if (std::all_of(parts.begin(), parts.end(), [](const Node* part) { return (*part)[0].is_known(); })) {
    Bytes bytes(type->size);
    for (const Node* part : parts) {
      const Bytes piece = bytes_of((*part)[0], part->type);
      std::copy(piece.begin(), piece.end(), bytes.begin() + part->value);
    }
    return data(type, std::move(bytes), span);
  }
  const bool fleeting = std::any_of(parts.begin(), parts.end(),
                                    [](const Node* part) { return part->type->borrows && (*part)[0].traits.fleeting; });
  return make({Node::Kind::compose, type, span, 0, {.fleeting = fleeting}}, parts);
}

// The result is never a place that can be assigned to, even with no steps.
const Node* Builder::sequence(Nodes steps, const Node* value) {
  if (steps.empty() && !value->traits.writable) {
    return value;
  }
  steps.push_back(value);
  const Node::Traits traits{.changeable = value->traits.changeable,
                            .fleeting = value->traits.fleeting,
                            .items_last = value->traits.items_last};
  return make({Node::Kind::sequence, value->type, value->span, 0, traits}, steps);
}

}  // namespace mote::lang
