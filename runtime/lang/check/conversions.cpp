// The conversions that happen by themselves, and the rule that keeps a view from outliving what it views.
#include "lang/check/checker.hpp"

namespace mote::lang {

const Node* Checker::coerce(const Node* node, const Type* type, Span span) {
  const Type* from = types_.read_as(node->type);
  if (from == types_.read_as(type)) {
    return node;
  }
  if (from == types_.integer && type == types_.fix) {
    return widen(node);
  }
  if (from == types_.fix && type == types_.coord) {
    return round_down(node);
  }
  if (from->is_text() && type->is_text()) {
    return type == types_.str ? text_of(node) : to_buffer(text_of(node), type, span);
  }
  if (type->is(Type::Kind::slice) && from->item == type->item) {
    return slice_of(node, type, span);
  }
  mismatch(from, type, span);
}

void Checker::mismatch(const Type* found, const Type* wanted, Span span) {
  const Type* read = types_.read_as(wanted);
  std::string hint;
  if (found == types_.fix && read == types_.integer) {
    hint = "`int(x)` rounds down and `round(x)` to the nearest; a variable that starts as `0.0` is a fix";
  } else if (found->is_number() && read == types_.boolean) {
    hint = "compare it, as in `x != 0`";
  } else if ((found->is(Type::Kind::enumeration) || found == types_.boolean) && read->is_number()) {
    hint = "`int(x)` gives its number";
  } else if ((found == types_.integer || found == types_.str) && read->is(Type::Kind::enumeration)) {
    hint = fmt::format("name a member, as in `.{}`, or convert an int with `{}(x)`",
                       lay_out(read, span)->fields[0].name, read->name);
  } else if (can_show(found) && read->is_text()) {
    hint = fmt::format("put it in a string: \"{{{}}}\"", sources_.text(span).substr(0, 40));
  } else if (found->is(Type::Kind::function) && found->result.type == read) {
    hint = "to call it, add `()`";
  }
  sources_.fail(span, fmt::format("expected `{}`, found `{}`", wanted->name, found->name), hint);
}

const Node* Checker::widen(const Node* node) {
  if (node->type == types_.fix) {
    return node;
  }
  if (node->is_constant() && (node->value < INT16_MIN || node->value > INT16_MAX)) {
    fail(node->span, "{} does not fit in a fix, which goes from -32768 to just under 32768", node->value);
  }
  return build_.unary("fix"_op, node, types_.fix);
}

const Node* Checker::round_down(const Node* node) {
  return build_.binary(operations::shift_right, node, build_.integer(16, node->span), types_.integer, node->span);
}

const Node* Checker::slice_of(const Node* collection, const Type* type, Span span) {
  const Type& from = *collection->type;
  const bool holds_views = lay_out(type->item, span)->borrows && collection->traits.fleeting && !from.writable;
  if (type->writable && (holds_views || !(from.is_aggregate() ? collection->traits.writable : from.writable))) {
    fail(span, "this cannot be changed, so it cannot be passed as `{}`", type->name);
  }
  if (from.is(Type::Kind::slice)) {
    return build_.convert(collection, type);
  }
  if (collection->is(Node::Kind::data) && from.is(Type::Kind::array)) {
    const uint32_t items = image_.address_of(collection->bytes, span) + static_cast<uint32_t>(collection->value);
    return make_slice(type, build_.integer(items, span), build_.integer(from.length, span));
  }
  Nodes steps;
  const Node* held = from.is_aggregate() ? build_.hold_place(collection, steps) : build_.hold(collection, steps);
  const Node* start = item_address(held, build_.integer(0, span));
  return build_.sequence(steps, make_slice(type, start, build_.length(held, span)));
}

// A slice whose start and count are both known needs no room in the frame, and so it lasts.
const Node* Checker::make_slice(const Type* type, const Node* start, const Node* count) {
  const Node* header =
      build_.compose(types_.array(types_.integer, 2),
                     {build_.part(0, start, types_.integer), build_.part(4, count, types_.integer)}, start->span);
  if (header->is_known()) {
    return build_.constant(type, static_cast<int32_t>(image_.intern(*header->bytes, start->span)), start->span);
  }
  return build_.view(header, type);
}

// Insists that a value can be kept after the statement that made it.
const Node* Checker::lasting(const Node* node, Span span) {
  if (node->type->borrows && node->traits.fleeting) {
    sources_.fail(span, "this is only a view of something that may not last, so it cannot be kept",
                  node->type->is(Type::Kind::slice)
                      ? "only a slice of a constant or global array can be kept; copy the items instead"
                      : "only a string literal can be kept as `str`; copy other text to a buffer such as `string[32]`");
  }
  return node;
}

// What a value of this type tells its neighbours to be. A number or text tells nothing, since a neighbour may be wider.
const Type* Checker::as_guide(const Type* type) {
  return type == nullptr || types_.read_as(type)->is_number() || type->is_text() ? nullptr : type;
}

// The type that values of both types can take, or else the first.
const Type* Checker::common_type(const Type* a, const Type* b) {
  a = types_.read_as(a);
  if (a == types_.integer && b == types_.fix) {
    return b;
  }
  return a != b && a->is_text() && b->is_text() ? types_.str : a;
}

}  // namespace mote::lang
