#include "lang/check/containers.hpp"

#include "lang/check/conversions.hpp"
#include "lang/check/expressions.hpp"
#include "lang/check/generics.hpp"
#include "lang/check/written_types.hpp"
#include "lang/lower/equality.hpp"
#include "lang/lower/numbers.hpp"
#include "lang/lower/optionals.hpp"
#include "lang/lower/texts.hpp"

namespace mote::lang {

namespace {

const Type* item_type(const Type& container) { return container.fields[0].type->item->fields[1].type; }

}  // namespace

// The container goes by its address even where it cannot be changed, since the prelude may have to rebuild its index.
const Node* Containers::call_on(const Node* container, std::string_view name, Nodes passed, Span span) {
  passed.insert(passed.begin(), build_.address(container));
  const std::string function = fmt::format("{}_{}", container->type->is(Type::Form::pool) ? "pool" : "table", name);
  return generics_.prelude_call(function, passed, span, container->type);
}

const Type* Containers::key_type(const Type& container, Span span) {
  return container.is(Type::Form::pool)
             ? written_types_.lay_out(generics_.prelude_type("handle", item_type(container), span), span)
             : container.fields[0].type->item->fields[0].type;
}

// Text that may be too long for the keys is left whole, since its start may be another key.
const Node* Containers::sought_key(const Type& container, const Expression& key, Span span) {
  const Type* type = key_type(container, span);
  const Node* given = expressions_.value(key, type->is(Type::Kind::buffer) ? types_.str : type);
  const bool may_be_cut = type->is(Type::Kind::buffer) && given->type->is_text() && !given->is_known() &&
                          (given->type == types_.str || given->type->length > type->length);
  return may_be_cut ? given : conversions_.coerce(given, type, key.span);
}

const Node* Containers::look_up(const Node* container, std::string_view name, const Node* sought, Span span) {
  return sought->type->is_text() && sought->type != key_type(*container->type, span)
             ? call_on(container, fmt::format("{}_text", name), {texts_.text_of(sought)}, span)
             : call_on(container, name, {sought}, span);
}

const Node* Containers::place_at(const Node* container, const Node* address) {
  return build_.pointee(address, item_type(*container->type), container->traits);
}

const Node* Containers::container_property(const Node* container, std::string_view name, Span span) {
  const Node* count = call_on(container, "len", {}, span);
  const Node* most = build_.integer(container->type->fields[0].type->length, span);
  return name == "len" ? count : build_.compare(Relation::at_least, count, most);
}

const Node* Containers::container_method(std::string_view name, const Expression& call, const Node* container) {
  const Type& type = *container->type;
  if (call.items.empty()) {
    return call_on(container, name, {}, call.span);
  }
  const Expression& given = *call.items[0].value;
  if (name == "add" || name == "try_add") {
    return call_on(container, name, {conversions_.lasting(expressions_.convert(given, item_type(type)), given.span)},
                   call.span);
  }
  const Node* result = look_up(container, name, sought_key(type, given, call.span), call.span);
  return name == "get"
             ? optionals_.maybe_place(generics_.optional_of(item_type(type), call.span), place_at(container, result))
             : result;
}

const Node* Containers::container_has(const Node* container, const Expression& key, Span span) {
  Nodes steps;
  const Node* sought = sought_key(*container->type, key, span);
  if (has_effects(*sought) || has_effects(*container)) {
    sought = build_.hold(sought, steps);
  }
  const Node* address = look_up(container, "get", sought, span);
  return build_.sequence(steps, build_.compare(Relation::unequal, address, build_.integer(0, span)));
}

const Node* Containers::container_item(const Node* container, const Expression& key, Span span) {
  const Node* sought = sought_key(*container->type, key, span);
  if (container->type->is(Type::Form::pool)) {
    return place_at(container, call_on(container, "item", {sought}, span));
  }
  if (const Type* type = key_type(*container->type, span); type->is_text() && sought->type != type) {
    sought = generics_.prelude_call("table_key_of", {texts_.text_of(sought)}, span, container->type);
  }
  Node* adds = build_.copy(build_.truth(false, span), span);
  const Node* place = place_at(container, call_on(container, "item", {sought, adds}, span));
  lookups_.emplace(place, Lookup{container, sought, adds});
  return place;
}

bool Containers::is_table_item(const Node* place) const { return lookups_.contains(place); }

void Containers::add_keys_of(const Node* place) {
  while ((place->is(Node::Kind::field) || place->is(Node::Kind::item)) && (*place)[0].type->is_aggregate()) {
    place = place->operands[0];
  }
  if (const auto found = lookups_.find(place); found != lookups_.end()) {
    const auto [table, key, adds] = found->second;
    conversions_.lasting(key, key->span);
    adds->value = 1;
    add_keys_of(table);
  }
}

const Node* Containers::with_key_held(const Node* place, Nodes& steps) {
  const auto [table, key, adds] = lookups_.at(place);
  const Node* held = build_.hold_place(table, steps);
  return place_at(table, call_on(held, "item", {build_.hold(key, steps), adds}, place->span));
}

const Node* Containers::entries_of(const Node* container, Nodes& steps) {
  if (container->type->is(Type::Form::table)) {
    steps.push_back(call_on(container, "index", {}, container->span));
  }
  return build_.field(container, container->type->fields[0]);
}

Containers::Entry Containers::open_entry(const Type& container, const Node* entry, const Node* position,
                                         const Node* loop, Nodes& body) {
  const Span span = entry->span;
  const Node* first = build_.field(entry, entry->type->fields[0]);
  const Node* item = build_.field(entry, entry->type->fields[1]);
  if (container.is(Type::Form::table)) {
    return {first, item};
  }
  const Node* is_taken = numbers_.calculate(operations::bit_and, first, build_.integer(1, span), span);
  body.push_back(build_.only_if(build_.compare(Relation::equal, is_taken, build_.integer(0, span)),
                                build_.jump(Node::Kind::repeat, loop, span)));
  const Type* handle = key_type(container, span);
  return {build_.compose(handle,
                         {build_.part(handle->find("slot")->offset, position, types_.integer),
                          build_.part(handle->find("generation")->offset, first, types_.integer)},
                         span),
          item};
}

void Containers::revisit_gaps(const Node* entries, const Node* position, Node& loop, Nodes& steps, Nodes& body) {
  const Span span = loop.span;
  const Node* count = build_.length(entries, span);
  const Node* key = build_.field(build_.counted_item(entries, position, span), entries->type->item->fields[0]);
  const Node* key_before = build_.variable(build_.zero(key->type, span), steps);
  body.push_back(build_.assign(key_before, key, span));
  const Node* has_moved = build_.logical(Node::Kind::both, build_.compare(Relation::less, position, count),
                                         build_.negation(equality_.equal(key, key_before, span)));
  loop.operands[2] = build_.block({build_.only_if(has_moved, build_.increase(position, -1)), loop.operands[2]}, span);
}

const Node* Containers::remove_entry(const Node* container, const Node* position) {
  return call_on(container, "remove_at", {position}, position->span);
}

}  // namespace mote::lang
