#include "lang/tree/builder.hpp"

#include <fmt/format.h>

namespace mote::lang {
namespace {

// Of every string, constant table and part of one, whether or not it ends up in RAM.
constexpr size_t max_constants_size = 64U << 20;

// Whether the place is the same wherever and whenever it is used.
bool is_settled(const Node* place) {
  return place->is(Node::Kind::field) ? is_settled(place->operands[0]) : place->kind <= Node::Kind::data;
}

}  // namespace

Node* Builder::make(Node node, const Nodes& operands) {
  if (!operands.empty()) {
    node.operands = operands_.add_all(operands);
  }
  return nodes_.add(Node(node));
}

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
    sources_.refuse(span,
                    fmt::format("working out the cart's constants takes more than {} MiB", max_constants_size >> 20));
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
    const int32_t value = peek_number(bytes, type->size);
    return constant(types_.read_as(type), value, span);
  }
  if (base->is(Node::Kind::data) || base->is(Node::Kind::global)) {
    Node* inner = copy(base, span);
    inner->type = type;
    inner->value += static_cast<int32_t>(offset);
    return inner;
  }
  return make({Node::Kind::field, type, span, static_cast<int32_t>(offset), base->traits}, {base});
}

const Node* Builder::item(const Node* base, const Node* index, Span span) {
  const Type& type = *base->type;
  if (type.is(Type::Kind::array) && index->is_constant()) {
    checked(index, integer(type.length, span), index->span);
    return field(base, static_cast<uint32_t>(index->value) * type.item->size, type.item, span);
  }
  Node::Traits traits = base->traits;
  if (!type.is_aggregate()) {
    traits = {.writable = type.writable, .changeable = true, .fleeting = !items_last(*base)};
  }
  return make({Node::Kind::item, type.item, span, 0, traits}, {base, index});
}

const Node* Builder::counted_item(const Node* base, const Node* index, Span span) {
  Node* counted = copy(item(base, index, span), span);
  counted->is_counted = true;
  return counted;
}

const Node* Builder::pointee(const Node* pointer, const Type* type, Node::Traits traits) {
  return make({Node::Kind::pointee, type, pointer->span, 0, traits}, {pointer});
}

const Node* Builder::address(const Node* place) {
  switch (place->kind) {
    case Node::Kind::global: return integer(place->value, place->span);
    case Node::Kind::pointee: return place->operands[0];
    default: break;
  }
  return make({Node::Kind::address, types_.integer, place->span}, {place});
}

const Node* Builder::view(const Node* value, const Type* type) {
  return make({Node::Kind::address, type, value->span, 0, {.fleeting = true}}, {value});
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
  if (collection->is_constant()) {
    return integer(image_.word_at(static_cast<uint32_t>(collection->value) + offset), span);
  }
  return field(pointee(collection, types_.integer, {}), offset, types_.integer, span);
}

const Node* Builder::statement(Node::Kind kind, const Nodes& operands, Span span) {
  return make({kind, types_.nothing, span}, operands);
}

const Node* Builder::declare(Local* local, const Node* value, Span span) {
  return make({.kind = Node::Kind::declare, .type = types_.nothing, .span = span, .local = local},
              value != nullptr ? Nodes{value} : Nodes{});
}

const Node* Builder::increase(const Node* place, int32_t amount) {
  const Node* current = make({Node::Kind::current, types_.integer, place->span});
  return statement(Node::Kind::update, {place, plus(current, amount)}, place->span);
}

const Node* Builder::fault_if(const Node* condition, const Node* message) {
  return only_if(condition, system("fail", {message}, types_.nothing, message->span));
}

const Node* Builder::hold(const Node* value, Nodes& steps) {
  return value->is_known() ? value : variable(value, steps);
}

const Node* Builder::settle(const Node* value, Nodes& steps) {
  return value->is_place() && value->type->is_aggregate() ? hold_place(value, steps) : hold(value, steps);
}

void Builder::settle_both(const Node*& left, const Node*& right, Nodes& steps) {
  left = left->traits.changeable && has_effects(*right) ? hold(left, steps) : settle(left, steps);
  right = settle(right, steps);
}

const Node* Builder::variable(const Node* value, Nodes& steps) {
  Local* holder = new_local(types_.read_as(value->type));
  steps.push_back(declare(holder, value, value->span));
  return local(holder, value->span, {.fleeting = value->traits.fleeting, .items_last = value->traits.items_last});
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
