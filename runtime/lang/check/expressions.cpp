#include "lang/check/expressions.hpp"

#include <fmt/ranges.h>

#include "lang/check/calls.hpp"
#include "lang/check/choices.hpp"
#include "lang/check/collections.hpp"
#include "lang/check/containers.hpp"
#include "lang/check/conversions.hpp"
#include "lang/check/lambdas.hpp"
#include "lang/check/literals.hpp"
#include "lang/check/matches.hpp"
#include "lang/check/names.hpp"
#include "lang/check/operators.hpp"
#include "lang/check/tasks.hpp"
#include "lang/check/warnings.hpp"
#include "lang/check/written_types.hpp"
#include "lang/lower/lists.hpp"
#include "lang/syntax/spacing.hpp"

namespace mote::lang {

const Node* Expressions::check(const Expression& expression, const Type* wanted) {
  using Kind = Expression::Kind;
  if (expression.checked != nullptr) {
    return expression.checked;
  }
  const Nesting nesting = nest(expression.span);
  // A literal is what an optional holds, and becomes the optional afterward.
  const bool wants_optional = wanted != nullptr && wanted->is(Type::Form::optional);
  const Type* inner = wants_optional ? Optionals::held_type(*written_types_.lay_out(wanted, expression.span)) : wanted;
  if (listener_ != nullptr) {
    listener_->reached(expression, inner);
  }
  switch (expression.kind) {
    case Kind::integer:
    case Kind::fix: return operators_.number(expression, false);
    case Kind::boolean: return build_.truth(expression.number != 0, expression.span);
    case Kind::string: return literals_.string_literal(expression);
    case Kind::name: return names_.named_value(expression, expression.word.text == "none" ? wanted : inner);
    case Kind::shorthand:
      return literals_.enum_value(wanted_enum(expression, inner), expression.word, nullptr, expression.span);
    case Kind::member: return member(expression, inner);
    case Kind::index: return index(expression);
    case Kind::call: return calls_.call(expression, inner);
    case Kind::unary: return operators_.unary(expression, inner);
    case Kind::binary: return operators_.binary(expression, inner);
    case Kind::choice: return choices_.choice(expression, wanted);
    case Kind::match: return matches_.match_value(*expression.statement, wanted);
    case Kind::record: return literals_.record_literal(expression, inner);
    case Kind::array: return literals_.array_literal(expression, inner);
    case Kind::repeat: return literals_.repeat_literal(expression, inner);
    case Kind::lambda: return lambdas_.lambda_for(expression, inner);
    case Kind::start: return tasks_.start_task(expression, true);
    case Kind::binding:
      sources_.fail(expression.span, "a name cannot be bound here",
                    "it can in the condition of an `if` or a `while` whose parts are all joined by `&&`");
    case Kind::exit:
      sources_.fail(expression.span, fmt::format("`?? {}` can only end a declaration", expression.word.text),
                    fmt::format("write `var x = maybe ?? {}` on a line of its own", expression.word.text));
    default: fail(expression.span, "a range cannot stand here");
  }
}

const Node* Expressions::value(const Expression& expression, const Type* wanted) {
  const Node* node = check(expression, wanted);
  if (node->type == types_.nothing) {
    const bool removes = expression.kind == Expression::Kind::call && expression.first->word.text == "remove";
    sources_.fail(expression.span, "this gives no value",
                  removes ? "read the item before you remove it; `pop()` gives the last one" : "");
  }
  return node;
}

const Node* Expressions::convert(const Expression& expression, const Type* type) {
  return conversions_.coerce(value(expression, type), type, expression.span);
}

const Expression* Expressions::keep(Expression expression) { return made_.add(std::move(expression)); }

const Expression* Expressions::remember(const Expression& expression, const Node* node) {
  Expression copy = expression;
  copy.checked = node;
  return keep(std::move(copy));
}

std::string Expressions::quoted(Span code) {
  build_.count_constants(code.end - code.start, code);
  return single_line(sources_, code);
}

const Binding* Expressions::root_of(const Expression& expression) const {
  const Expression* root = &expression;
  while (root->kind == Expression::Kind::member || root->kind == Expression::Kind::index) {
    root = root->first;
  }
  return root->kind == Expression::Kind::name ? scope_.bindings.find(root->word.text) : nullptr;
}

const Node* Expressions::changeable(const Node* place, const Expression& expression) {
  if (place->traits.writable) {
    if (place->is(Node::Kind::local)) {
      place->local->changed = true;
    }
    containers_.add_keys_of(place);
    return place;
  }
  const Binding* binding = root_of(expression);
  std::string reason;
  switch (binding != nullptr ? binding->fixed : Fixed::no) {
    case Fixed::counter: reason = "the loop sets it; use `while` to count in another way"; break;
    case Fixed::key: reason = "the loop sets it"; break;
    case Fixed::payload: reason = "it is a copy of the payload; assign a whole member to change the enum"; break;
    case Fixed::parameter:
      reason = fmt::format(
          "it is a copy of the caller's; declare it as `{}: ref {}` to change theirs, or copy it with `var`",
          binding->name, binding->node->type->name);
      break;
    default:
      reason = expression.word.text == "len"                  ? "a length follows from the items"
               : place->is_known() || place->traits.permanent ? "it is a constant"
               : place->is_place() && place->traits.changeable
                   ? "it is in a `str` or a slice; a parameter `ref [Item]` can change its items"
                   : "it is a value, not a variable";
  }
  fail(expression.span, "`{}` cannot be changed: {}", sources_.text(expression.span), reason);
}

std::string Expressions::member_hint(const Type& type, std::string_view name) const {
  return sources_.takes_errors() ? did_you_mean(name, type.field_names()) : "";
}

const Type* Expressions::wanted_enum(const Expression& shorthand, const Type* wanted) {
  if (wanted == nullptr || written_types_.lay_out(wanted, shorthand.span)->members() == nullptr) {
    sources_.fail(shorthand.span, fmt::format("no enum is expected here, so `.{}` is unclear", shorthand.word.text),
                  fmt::format("name its enum, as in `Kind.{}`", shorthand.word.text));
  }
  return wanted;
}

const Field& Expressions::find_member(const Type* enumeration, Word name) {
  const Type& type = *written_types_.lay_out(enumeration, name.span)->members();
  const Field* found = type.find(name.text);
  names_.note_member(name, type);
  if (found == nullptr) {
    constexpr size_t most_listed = 12;
    std::string hint = member_hint(type, name.text);
    if (hint.empty() && type.fields.size() <= most_listed) {
      hint = fmt::format("it has `.{}`", fmt::join(type.field_names(), "`, `."));
    }
    sources_.fail(name.span, fmt::format("`{}` has no member `{}`", type.name, name.text), hint);
  }
  return *found;
}

const Node* Expressions::member(const Expression& expression, const Type* wanted) {
  const Word name = expression.word;
  if (Symbol* symbol = names_.symbol_named_by(expression)) {
    return names_.symbol_value(*symbol, expression.span, wanted);
  }
  if (const Type* type = written_types_.type_named_by(*expression.first, wanted);
      type != nullptr && type->members() != nullptr) {
    return name.text == "len" && type->members()->find("len") == nullptr
               ? build_.integer(type->members()->length, expression.span)
               : literals_.enum_value(type, name, nullptr, expression.span);
  }
  warnings_.begin_part(*expression.first);
  return field_of(value(*expression.first), expression);
}

const Field* Expressions::visible_field(const Type& type, std::string_view name) const {
  return type.is_struct() || (type.is(Type::Kind::record) && (in_prelude() || scope_.sees_all_fields)) ? type.find(name)
                                                                                                       : nullptr;
}

const Node* Expressions::field_of(const Node* base, const Expression& member) {
  const Word name = member.word;
  const Type& type = *written_types_.lay_out(base->type, member.span);
  names_.note_member(name, type);
  if (const Field* field = visible_field(type, name.text)) {
    return build_.field(base, field->offset, field->type, member.span);
  }
  if (type.item != nullptr || type.is_container()) {
    return collections_.property(base, name, member.span);
  }
  std::string hint = type.is_struct()                ? member_hint(type, name.text)
                     : type.is(Type::Form::optional) ? "it may be `none`: open it with `if var x = ...` or `??`"
                     : type.is(Type::Form::handle)   ? "look it up in its pool, as in `if ref m = monsters.get(h)`"
                     : type.is(Type::Form::variant)  ? "`match` gives names to the parts of a payload"
                                                     : "";
  if (const Symbol* namesake = hint.empty() ? modules_.lookup(*scope_.module, name) : nullptr;
      namesake != nullptr && namesake->kind != Symbol::Kind::value && namesake->kind != Symbol::Kind::type) {
    hint = fmt::format("to call the function `{}`, add `()`", name.text);
  }
  sources_.fail(name.span, fmt::format("`{}` has no field `{}`", type.name, name.text), hint);
}

const Node* Expressions::index(const Expression& expression) {
  const Node* base = value(*expression.first);
  const Type& type = *base->type;
  const Expression& inside = *expression.second;
  if (type.is_container()) {
    return containers_.container_item(base, inside, expression.span);
  }
  if (type.item == nullptr) {
    fail(expression.first->span, "`{}` has no items to index", type.name);
  }
  written_types_.lay_out(type.item, expression.span);
  if (inside.kind == Expression::Kind::range) {
    const Node* low = inside.first != nullptr ? convert(*inside.first, types_.integer) : nullptr;
    return lists_.portion(base, low, inside.second != nullptr ? convert(*inside.second, types_.integer) : nullptr,
                          inside.span);
  }
  return build_.item(base, convert(inside, type.key != nullptr ? type.key : types_.integer), expression.span);
}

}  // namespace mote::lang
