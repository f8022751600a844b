#include "lang/tree/builder.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>

namespace mote::lang {
namespace {

// Of every string, constant table and part of one, whether or not it ends up in RAM.
constexpr size_t max_constants_size = 64U << 20;

bool is_constant(const Node* node) { return node->is(Node::Kind::constant); }

// Whether the place is the same wherever and whenever it is used.
bool is_settled(const Node* place) {
  return place->is(Node::Kind::field) ? is_settled(place->operands[0]) : place->kind <= Node::Kind::data;
}

}  // namespace

Node* Builder::copy(const Node* node, Span span) {
  Node* result = make(*node);
  result->span = span;
  return result;
}

const Node* Builder::constant(const Type* type, int32_t value, Span span) {
  return make({.kind = Node::Kind::constant, .type = type, .span = span, .value = value});
}

const Node* Builder::text(std::string_view text, Span span) {
  count_constants(text.size(), span);
  return constant(types_.str, static_cast<int32_t>(image_.intern_text(text, span)), span);
}

void Builder::count_constants(size_t size, Span span) {
  constants_size_ += size;
  if (constants_size_ > max_constants_size) {
    sources_.report(span,
                    fmt::format("working out the cart's constants takes more than {} MiB", max_constants_size >> 20));
    sources_.refuse_errors();
  }
}

const Node* Builder::data(const Type* type, Bytes bytes, Span span) {
  count_constants(bytes.size(), span);
  return make({.kind = Node::Kind::data,
               .type = type,
               .span = span,
               .traits = {.permanent = true},
               .bytes = &constants_.emplace_back(std::move(bytes))});
}

const Node* Builder::zero(const Type* type, Span span) {
  return type->is_aggregate() ? make({.kind = Node::Kind::compose, .type = type, .span = span})
                              : constant(types_.read_as(type), 0, span);
}

Bytes Builder::bytes_of(const Node& known, const Type* type) {
  const uint8_t* start =
      known.is(Node::Kind::data) ? known.bytes->data() + known.value : reinterpret_cast<const uint8_t*>(&known.value);
  return {start, start + type->size};
}

Local* Builder::new_local(const Type* type) { return &locals_.emplace_back(Local{.type = type}); }

const Node* Builder::local(Local* local, Span span, Node::Traits traits) {
  return make({.kind = Node::Kind::local, .type = local->type, .span = span, .traits = traits, .local = local});
}

const Node* Builder::field(const Node* base, uint32_t offset, const Type* type, Span span) {
  if (base->is(Node::Kind::data) && !type->is_aggregate()) {
    const uint8_t* bytes = base->bytes->data() + base->value + offset;
    const int32_t value = type->size == 1 ? *bytes : type->size == 2 ? peek<int16_t>(bytes) : peek<int32_t>(bytes);
    return constant(types_.read_as(type), value, span);
  }
  if (base->is(Node::Kind::data) || base->is(Node::Kind::global)) {
    Node* inner = copy(base, span);
    inner->type = type;
    inner->value += static_cast<int32_t>(offset);
    return inner;
  }
  return make({Node::Kind::field, type, span, {base}, static_cast<int32_t>(offset), base->traits});
}

const Node* Builder::item(const Node* base, const Node* index, Span span) {
  const Type& type = *base->type;
  if (type.is(Type::Kind::array) && is_constant(index)) {
    checked(index, integer(type.length, span), index->span);
    return field(base, static_cast<uint32_t>(index->value) * type.item->size, type.item, span);
  }
  Node::Traits traits = base->traits;
  if (!type.is_aggregate()) {
    traits = {.writable = type.writable, .changeable = true, .fleeting = traits.fleeting && !type.writable};
  }
  return make({Node::Kind::item, type.item, span, {base, index}, 0, traits});
}

const Node* Builder::pointee(const Node* pointer, const Type* type, Node::Traits traits) {
  return make({Node::Kind::pointee, type, pointer->span, {pointer}, 0, traits});
}

const Node* Builder::address(const Node* place) {
  switch (place->kind) {
    case Node::Kind::global: return integer(place->value, place->span);
    case Node::Kind::pointee: return place->operands[0];
    case Node::Kind::local: place->local->addressed = true; break;
    default: break;
  }
  return make({Node::Kind::address, types_.integer, place->span, {place}});
}

const Node* Builder::length(const Node* collection, Span span) {
  const Type& type = *collection->type;
  if (type.is(Type::Kind::array)) {
    return sequence(is_settled(collection) ? Nodes{} : Nodes{collection}, integer(type.length, span));
  }
  if (type.is_aggregate()) {
    return field(collection, 0, types_.integer, span);
  }
  const uint32_t offset = type.is(Type::Kind::slice) ? 4 : 0;
  if (is_constant(collection)) {
    return integer(image_.word_at(static_cast<uint32_t>(collection->value) + offset), span);
  }
  return field(pointee(collection, types_.integer, {}), offset, types_.integer, span);
}

const Node* Builder::convert(const Node* value, const Type* type) {
  if (value->type == type) {
    return value;
  }
  if (is_constant(value)) {
    return constant(type, value->value, value->span);
  }
  return make({Node::Kind::convert, type, value->span, {value}, 0, {.fleeting = value->traits.fleeting}});
}

const Node* Builder::unary(Op op, const Node* value, const Type* type) {
  if (is_constant(value)) {
    return constant(type, describe(op).compute(value->value, 0), value->span);
  }
  return make({.kind = Node::Kind::unary, .type = type, .span = value->span, .operands = {value}, .op = op});
}

const Node* Builder::binary(const Operation& operation, const Node* left, const Node* right, const Type* type,
                            Span span) {
  if (is_constant(right)) {
    const int32_t amount = right->value;
    if (describe(operation.with_register).divides && amount == 0) {
      sources_.fail(span, "division by zero");
    }
    if (is_constant(left)) {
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
  } else if (is_constant(left) && operation.commutes) {
    std::swap(left, right);
  }
  return make(
      {.kind = Node::Kind::binary, .type = type, .span = span, .operands = {left, right}, .operation = &operation});
}

const Node* Builder::plus(const Node* value, int32_t amount) {
  return binary(operations::add, value, integer(amount, value->span), types_.integer, value->span);
}

const Node* Builder::compare(Relation relation, const Node* left, const Node* right) {
  const Span span = left->span;
  if (is_constant(left) && is_constant(right)) {
    return constant(types_.boolean, arithmetic::holds(relation, left->value, right->value) ? 1 : 0, span);
  }
  return make({.kind = Node::Kind::compare,
               .type = types_.boolean,
               .span = span,
               .operands = {left, right},
               .relation = relation});
}

const Node* Builder::logical(Node::Kind kind, const Node* left, const Node* right) {
  if (is_constant(left)) {
    return (left->value != 0) == (kind == Node::Kind::both) ? sequence({}, right) : left;
  }
  return make({kind, types_.boolean, left->span, {left, right}});
}

const Node* Builder::negation(const Node* value) {
  if (is_constant(value)) {
    return constant(types_.boolean, value->value == 0 ? 1 : 0, value->span);
  }
  return make({Node::Kind::negation, types_.boolean, value->span, {value}});
}

const Node* Builder::choice(const Node* condition, const Node* if_true, const Node* if_false) {
  if (is_constant(condition)) {
    // A choice is a copy, which must not turn into the variable itself.
    if (const Node* chosen = condition->value != 0 ? if_true : if_false;
        !chosen->type->is_aggregate() || !chosen->traits.changeable) {
      return sequence({}, chosen);
    }
  }
  const Node::Traits traits{.fleeting = if_true->traits.fleeting || if_false->traits.fleeting};
  return make({Node::Kind::choice, if_true->type, condition->span, {condition, if_true, if_false}, 0, traits});
}

const Node* Builder::checked(const Node* index, const Node* length, Span span) {
  if (!is_constant(index) || !is_constant(length)) {
    return make({Node::Kind::checked, types_.integer, span, {index, length}});
  }
  if (index->value < 0 || index->value >= length->value) {
    sources_.fail(span, fmt::format("index {} is out of range: the length is {}", index->value, length->value),
                  index->value == length->value ? "the first item is at 0" : "");
  }
  return index;
}

const Node* Builder::system(std::string_view name, Nodes arguments, const Type* type, Span span) {
  return make({.kind = Node::Kind::system, .type = type, .span = span, .operands = std::move(arguments), .name = name});
}

const Node* Builder::part(uint32_t offset, const Node* value, const Type* type) {
  return make({Node::Kind::part, type, value->span, {value}, static_cast<int32_t>(offset)});
}

const Node* Builder::compose(const Type* type, Nodes parts, Span span) {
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
  return make({Node::Kind::compose, type, span, std::move(parts), 0, {.fleeting = fleeting}});
}

// The result is never a place that can be assigned to, even with no steps.
const Node* Builder::sequence(Nodes steps, const Node* value) {
  if (steps.empty() && !value->traits.writable) {
    return value;
  }
  steps.push_back(value);
  const Node::Traits traits{.changeable = value->traits.changeable, .fleeting = value->traits.fleeting};
  return make({Node::Kind::sequence, value->type, value->span, std::move(steps), 0, traits});
}

const Node* Builder::statement(Node::Kind kind, Nodes operands, Span span) {
  return make({kind, types_.nothing, span, std::move(operands)});
}

const Node* Builder::declare(Local* local, const Node* value, Span span) {
  return make({.kind = Node::Kind::declare,
               .type = types_.nothing,
               .span = span,
               .operands = value != nullptr ? Nodes{value} : Nodes{},
               .local = local});
}

const Node* Builder::increase(const Node* place, int32_t amount) {
  const Node* current = make({Node::Kind::current, types_.integer, place->span});
  return statement(Node::Kind::update, {place, plus(current, amount)}, place->span);
}

const Node* Builder::fault(const Node* message, Span span) { return system("fail", {message}, types_.nothing, span); }

const Node* Builder::hold(const Node* value, Nodes& steps) {
  if (value->is_known()) {
    return value;
  }
  Local* holder = new_local(types_.read_as(value->type));
  steps.push_back(declare(holder, value, value->span));
  return local(holder, value->span, {.fleeting = value->traits.fleeting});
}

const Node* Builder::hold_place(const Node* place, Nodes& steps) {
  if (is_settled(place)) {
    return place;
  }
  const Node* held = hold(address(place), steps);
  if (held->is(Node::Kind::local)) {
    held->local->refers_to = place->type;
  }
  return pointee(held, place->type, place->traits);
}

}  // namespace mote::lang
