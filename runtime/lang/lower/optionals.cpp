#include "lang/lower/optionals.hpp"

namespace mote::lang {

const Type* Optionals::held_type(const Type& optional) { return optional.fields[1].type; }

const Node* Optionals::some(const Type* optional, const Node* item) {
  const Span span = item->span;
  const Field& field = optional->fields[1];
  return build_.compose(
      optional, {build_.part(0, build_.truth(true, span), types_.boolean), build_.part(field.offset, item, field.type)},
      span);
}

const Node* Optionals::maybe_place(const Type* optional, const Node* place) {
  Nodes steps;
  const auto [present, item] = open_place(place, steps);
  const Node* copy =
      build_.sequence(steps, build_.choice(present, some(optional, item), build_.zero(optional, place->span)));
  places_.emplace(copy, place);
  return copy;
}

Opened Optionals::open_place(const Node* place, Nodes& steps) {
  const Node* held = build_.hold_place(place, steps);
  return {build_.compare(Relation::unequal, build_.address(held), build_.integer(0, place->span)), held};
}

Opened Optionals::open(const Node* optional, Nodes& steps) {
  if (const auto found = places_.find(optional); found != places_.end()) {
    return open_place(found->second, steps);
  }
  const Node* held = build_.settle(optional, steps);
  return {build_.field(held, held->type->fields[0]), build_.field(held, held->type->fields[1])};
}

const Node* Optionals::is_present(const Node* optional) {
  Nodes steps;
  const Node* present = open(optional, steps).present;
  return build_.sequence(steps, present);
}

const Node* Optionals::variant(const Type* type, const Field& member, const Node* payload, Span span) {
  const Type* members = type->members();
  Nodes parts{build_.part(0, build_.constant(members, static_cast<int32_t>(member.offset), span), members)};
  if (payload != nullptr) {
    parts.push_back(build_.part(type->find(member.name)->offset, payload, payload->type));
  }
  return build_.compose(type, parts, span);
}

const Node* Optionals::member_of(const Node* value) {
  return value->type->is(Type::Form::variant) ? build_.field(value, value->type->fields[0]) : value;
}

}  // namespace mote::lang
