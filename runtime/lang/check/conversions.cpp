#include "lang/check/conversions.hpp"

#include "lang/check/written_types.hpp"
#include "lang/lower/lists.hpp"
#include "lang/lower/numbers.hpp"
#include "lang/lower/optionals.hpp"
#include "lang/lower/texts.hpp"

namespace mote::lang {

bool Conversions::can_coerce(const Type* from, const Type* type) {
  from = types_.read_as(from);
  if (type->is(Type::Form::optional) && from != type) {
    const auto held = [](const Type* optional) { return optional->symbol->arguments[0]->type; };
    return from == held(type) || can_coerce(from->is(Type::Form::optional) ? held(from) : from, held(type));
  }
  return from == types_.read_as(type) || (from == types_.integer && type == types_.fix) ||
         (from == types_.fix && type == types_.coord) || (from->is_text() && type->is_text()) ||
         (type->is(Type::Kind::slice) && from->item == type->item);
}

const Node* Conversions::coerce(const Node* node, const Type* type, Span span) {
  if (types_.read_as(node->type) == types_.read_as(type)) {
    return node;
  }
  if (!can_coerce(node->type, type)) {
    mismatch(node->type, type, span);
  }
  if (type->is(Type::Form::optional)) {
    return to_optional(node, written_types_.lay_out(type, span), span);
  }
  if (type->is_text()) {
    return type == types_.str ? texts_.text_of(node) : texts_.to_buffer(texts_.text_of(node), type, span);
  }
  if (type->is(Type::Kind::slice)) {
    return to_slice(node, type, span);
  }
  return type == types_.fix ? numbers_.widen(node) : numbers_.round_down(node);
}

const Node* Conversions::to_optional(const Node* node, const Type* type, Span span) {
  const Type* held = Optionals::held_type(*type);
  if (!node->type->is(Type::Form::optional) || node->type == held) {
    return optionals_.some(type, coerce(node, held, span));
  }
  Nodes steps;
  const auto [present, item] = optionals_.open(node, steps);
  return build_.sequence(
      steps, build_.choice(present, optionals_.some(type, coerce(item, held, span)), build_.compose(type, {}, span)));
}

const Node* Conversions::to_slice(const Node* collection, const Type* type, Span span) {
  const Type& from = *collection->type;
  const bool holds_views =
      written_types_.lay_out(type->item, span)->borrows && collection->traits.fleeting && !from.writable;
  if (type->writable && (holds_views || !(from.is_aggregate() ? collection->traits.writable : from.writable))) {
    sources_.fail(
        span, fmt::format("this cannot be changed, so it cannot be passed as `{}`", type->name),
        holds_views ? ""
        : collection->is_known() || collection->traits.permanent
            ? "it is a constant: copy it with `var`, and change the copy"
            : fmt::format("a parameter needs the type `{}`, and a value needs a `var` to hold it", type->name));
  }
  return lists_.slice_of(collection, type, span);
}

void Conversions::mismatch(const Type* found, const Type* wanted, Span span) {
  if (found->is(Type::Form::closure) && (found->signature == wanted || wanted->is(Type::Form::closure))) {
    refuse_to_keep(*found, span);
  }
  found = types_.read_as(found);
  const Type* read = types_.read_as(wanted);
  std::string hint;
  if (found == types_.fix && read == types_.integer) {
    hint = "`int(x)` rounds down and `round(x)` to the nearest; a variable that starts as `0.0` is a fix";
  } else if (found->is_number() && read == types_.boolean) {
    hint = "compare it, as in `x != 0`";
  } else if ((found->members() != nullptr || found == types_.boolean) && read->is_number()) {
    hint = "`int(x)` gives its number";
  } else if ((found == types_.integer || found == types_.str) && read->is(Type::Kind::enumeration)) {
    hint = fmt::format("name a member, as in `.{}`, or convert an int with `{}(x)`",
                       written_types_.lay_out(read, span)->fields[0].name, read->name);
  } else if (found->is(Type::Form::optional) && !wanted->is(Type::Form::optional)) {
    hint = wanted == types_.boolean ? "test it with `!= none`, or open it with `if var x = ...`"
                                    : "it may be `none`: give a fallback with `??`, or open it with `if var x = ...`";
  } else if (found == types_.integer && read->is(Type::Form::handle)) {
    hint = "a pool's items have no index: keep the handle that `add` gives, or loop over the pool";
  } else if (Texts::can_show(found) && read->is_text()) {
    hint = fmt::format("put it in a string: \"{{{}}}\"", first_bytes(sources_.text(span), 40));
  } else if (read->is(Type::Kind::function) && found->is_number()) {
    hint = "pass a function, such as `fn(x) => x == 1`";
  } else if (found->is(Type::Kind::function) && found->result.type == read) {
    hint = "to call it, add `()`";
  }
  sources_.fail(span, fmt::format("expected `{}`, found `{}`", wanted->name, found->name), hint);
}

void Conversions::refuse_to_keep(const Type& closure, Span span) {
  sources_.fail(
      span,
      fmt::format("the function on line {} uses the local `{}`, so it cannot be kept",
                  sources_.origin(closure.routine->span).line, closure.fields[0].name),
      "it can only be called, or passed to a function that is called by name; to keep it, use no locals in it");
}

const Node* Conversions::lasting(const Node* node, Span span) {
  if (node->type->is(Type::Form::closure)) {
    refuse_to_keep(*node->type, span);
  }
  // The prelude keeps only what its caller has been checked for.
  if (node->type->borrows && node->traits.fleeting && !in_prelude()) {
    sources_.fail(span, "this is only a view of something that may not last, so it cannot be kept",
                  node->type->is(Type::Kind::slice)
                      ? "only a slice of a constant or global array can be kept; copy the items instead"
                      : "only a string literal can be kept as `str`; copy other text to a buffer such as `string[32]`");
  }
  return node;
}

const Type* Conversions::as_guide(const Type* type) {
  const bool may_widen =
      type != nullptr && (type->is_text() || (type->kind <= Type::Kind::coord && !type->is(Type::Kind::boolean)));
  return may_widen ? nullptr : type;
}

const Type* Conversions::common_type(const Type* a, const Type* b) {
  a = types_.read_as(a);
  if ((a == types_.integer && b == types_.fix) || (b->is(Type::Form::optional) && can_coerce(a, b))) {
    return b;
  }
  return a != b && a->is_text() && b->is_text() ? types_.str : a;
}

}  // namespace mote::lang
