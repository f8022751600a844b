#include "lang/check/statements.hpp"

#include "lang/check/arguments.hpp"
#include "lang/check/choices.hpp"
#include "lang/check/containers.hpp"
#include "lang/check/control.hpp"
#include "lang/check/conversions.hpp"
#include "lang/check/declarations.hpp"
#include "lang/check/defaults.hpp"
#include "lang/check/expressions.hpp"
#include "lang/check/matches.hpp"
#include "lang/check/names.hpp"
#include "lang/check/operators.hpp"
#include "lang/check/tasks.hpp"
#include "lang/check/warnings.hpp"
#include "lang/check/written_types.hpp"
#include "lang/lower/optionals.hpp"
#include "lang/lower/texts.hpp"

namespace mote::lang {

const Node* Statements::statement(const Statement& syntax, Nodes* earlier) {
  using Kind = Statement::Kind;
  const Nesting nesting = nest(syntax.span);
  if (listener_ != nullptr) {
    listener_->reached(syntax);
  }
  switch (syntax.kind) {
    case Kind::block: return block(syntax);
    case Kind::variable:
    case Kind::constant:
    case Kind::reference: return binding_statement(syntax, earlier);
    case Kind::assign: return assignment(syntax);
    case Kind::evaluate: return evaluation(*syntax.first);
    case Kind::branch: return control_.branch(syntax);
    case Kind::match: return matches_.match_statement(syntax);
    case Kind::while_loop: return control_.while_loop(syntax);
    case Kind::for_loop: return control_.for_loop(syntax);
    case Kind::leave: return control_.loop_exit(Node::Kind::leave, scope_.loop, syntax.span);
    case Kind::repeat: return control_.loop_exit(Node::Kind::repeat, scope_.loop, syntax.span);
    case Kind::remove: return control_.removal(syntax);
    case Kind::give: return give(syntax);
    default: return tasks_.stop_task(syntax);
  }
}

const Node* Statements::attempted_statement(const Statement& syntax, Nodes* earlier) {
  const uint32_t innermost = names_.innermost_binding();  // a statement does not see the name that it declares
  const Node* result = nullptr;
  if (!attempt([&] { result = statement(syntax, earlier); })) {
    return build_.statement(Node::Kind::give, {}, syntax.span);
  }
  return syntax.kind == Statement::Kind::block ? result : names_.mark(result, syntax.span, innermost);
}

const Node* Statements::block(const Statement& syntax) {
  const Block names(scope_);
  Nodes statements;
  for (const Statement* inner : syntax.statements) {
    const Node* checked = attempted_statement(*inner, &statements);
    statements.push_back(checked);
  }
  return build_.block(statements, syntax.span);
}

// For `optional ?? return` and its kin, adds the way out to `earlier` and gives what the optional holds.
const Expression* Statements::guarded(const Expression* value, Nodes* earlier) {
  if (earlier == nullptr || value == nullptr || value->kind != Expression::Kind::binary ||
      value->second->kind != Expression::Kind::exit) {
    return value;
  }
  Nodes steps;
  const auto [present, item] = optionals_.open(choices_.left_of_fallback(*value->first), steps);
  warnings_.note_held(steps);
  steps.push_back(build_.only_if(build_.negation(present), attempted_statement(*value->second->statement)));
  names_.mark(steps[0], value->span, names_.innermost_binding());
  earlier->insert(earlier->end(), steps.begin(), steps.end());
  return expressions_.remember(*value->first, item);
}

// The name is bound even after an error, so that its uses do not each give another.
const Node* Statements::binding_statement(const Statement& syntax, Nodes* earlier) {
  Binder binder = syntax.binder;
  const uint32_t start = warnings_.now();
  Nodes steps;
  const Node* source = nullptr;
  const Node* named = nullptr;
  attempt([&] {
    const Override<std::string_view> declaring(scope_.being_declared, binder.name.text);
    if (syntax.kind == Statement::Kind::constant) {
      named = declarations_.known_value(binder, "a constant");
      return;
    }
    binder.value = guarded(binder.value, earlier);
    if (syntax.kind == Statement::Kind::reference) {
      source = referred_place(binder);
      named = build_.hold_place(source, steps);
      warnings_.note_held(steps);
    } else {
      const Type* type = binder.type != nullptr ? written_types_.type_of(*binder.type) : nullptr;
      source = binder.value == nullptr ? defaults_.first_value(type, binder.name.span)
               : type != nullptr       ? expressions_.convert(*binder.value, type)
                                       : expressions_.value(*binder.value);
      named = local_variable(type, source, binder.name.span, steps);
    }
  });
  const Binding& binding = names_.bind(binder.name, named);
  if (named != nullptr) {
    warnings_.watch_local(binding, source, syntax.kind == Statement::Kind::reference, start);
  }
  if (named != nullptr && binder.value != nullptr) {
    warnings_.note_source(binding, *binder.value);
  }
  return steps.empty() ? build_.block({}, syntax.span) : steps[0];
}

const Node* Statements::local_variable(const Type* type, const Node* initial, Span span, Nodes& steps) {
  Local* local = build_.new_local(type != nullptr ? type : types_.read_as(initial->type));
  steps.push_back(build_.declare(local, initial, span));
  const bool fleeting = local->type->borrows && initial->traits.fleeting;
  return build_.local(local, span,
                      {.writable = true,
                       .changeable = true,
                       .fleeting = fleeting,
                       .items_last = fleeting && initial->traits.items_last});
}

const Node* Statements::referred_place(const Binder& binder) {
  if (binder.value == nullptr) {
    fail(binder.name.span, "a reference must name something: write `ref {} = place`", binder.name.text);
  }
  const Node* place = expressions_.value(*binder.value);
  if (!place->is_place()) {
    sources_.fail(binder.value->span, "a reference names a variable, a field or an item, and this is only a value",
                  "use `var`");
  }
  if (binder.type != nullptr && written_types_.type_of(*binder.type) != place->type) {
    conversions_.mismatch(place->type, written_types_.type_of(*binder.type), binder.value->span);
  }
  return place;
}

const Node* Statements::assignment(const Statement& syntax) {
  const Expression& target = *syntax.first;
  const Span span = syntax.word.span;
  warnings_.begin_change(target);
  const Node* place = expressions_.changeable(expressions_.value(target), target);
  const bool is_plain = syntax.word.text == "=";
  if (is_plain && target.kind == Expression::Kind::index && containers_.is_table_item(place) &&
      names_.is_none(*syntax.second) && !place->type->takes_none()) {
    sources_.fail(syntax.second->span, fmt::format("expected `{}`, found `none`", place->type->name),
                  fmt::format("to take a key out, write `{}.remove(key)`", expressions_.quoted(target.first->span)));
  }
  const std::string_view symbol = syntax.word.text.substr(0, syntax.word.text.size() - 1);
  const Node* given = syntax.second == nullptr ? build_.integer(1, span)
                      : is_plain
                          ? conversions_.lasting(expressions_.convert(*syntax.second, place->type), syntax.second->span)
                          : expressions_.value(*syntax.second, Operators::guide_for(symbol, *place));
  warnings_.note_change(target, *place);
  Nodes steps;
  if (containers_.is_table_item(place)) {
    // The key is added last, so that the value sees the table as it was.
    place = containers_.with_key_held(place, steps);
    given = build_.hold(given, steps);
  }
  steps.push_back(is_plain ? build_.assign(place, given, span) : compound(symbol, place, given, span));
  return steps.size() == 1 ? steps[0] : build_.block(steps, span);
}

const Node* Statements::compound(std::string_view symbol, const Node* place, const Node* amount, Span span) {
  if (place->type->is_text() && symbol == "+") {
    if (place->type == types_.str) {
      sources_.fail(
          span,
          fmt::format("`+=` cannot add to `{}`, because a `str` is only a view", expressions_.quoted(place->span)),
          "declare it as a buffer with room to grow, such as `string[32]`");
    }
    return texts_.extend(place, conversions_.coerce(amount, types_.str, amount->span), span);
  }
  if (place->type->is_aggregate()) {
    Nodes steps;
    place = build_.hold_place(place, steps);
    steps.push_back(build_.assign(place, operators_.arithmetic_on(symbol, place, amount, span), span));
    return build_.block(steps, span);
  }
  const Node* current = build_.make({Node::Kind::current, types_.read_as(place->type), place->span});
  const Node* result = operators_.arithmetic_on(symbol, current, amount, span);
  return build_.statement(Node::Kind::update, {place, conversions_.coerce(result, place->type, amount->span)}, span);
}

const Node* Statements::evaluation(const Expression& expression) {
  warnings_.begin_evaluation(expression.span);
  const Node* node = expression.kind == Expression::Kind::start ? tasks_.start_task(expression, false)
                                                                : expressions_.check(expression);
  if (expression.kind != Expression::Kind::call && expression.kind != Expression::Kind::start) {
    sources_.fail(expression.span, "this does nothing",
                  expression.word.text == "=="                ? "assign with `=`"
                  : node->type->is(Type::Kind::function)      ? "to call it, add `()`"
                  : node->type == scope_.routine->result.type ? "to give it as the result, write `return`"
                                                              : "");
  }
  return node;
}

// A lambda's result has no type until its first `return`.
const Node* Statements::give(const Statement& syntax) {
  if (syntax.first != nullptr) {
    return give_value(*syntax.first, syntax.span);
  }
  const Type*& type = scope_.routine->result.type;
  if (type != nullptr && type != types_.nothing) {
    fail(syntax.span, "this `return` needs a value of type `{}`", type->name);
  }
  type = types_.nothing;
  return build_.statement(Node::Kind::give, {}, syntax.span);
}

const Node* Statements::give_value(const Expression& expression, Span span) {
  Passing& result = scope_.routine->result;
  if (result.type == types_.nothing) {
    sources_.fail(expression.span, fmt::format("`{}` returns nothing", scope_.routine->name),
                  scope_.routine->is_task() ? "" : "declare its result, as in `fn name() -> int`");
  }
  const Expression& given =
      result.type != nullptr ? expression : *expressions_.remember(expression, expressions_.value(expression));
  if (result.type == nullptr) {
    result.type = result.by_reference ? given.checked->type : types_.read_as(given.checked->type);
  }
  const bool may_be_none = result.by_reference && result.type->is(Type::Form::optional);
  const Node* node = may_be_none ? address_or_zero(given, result.type) : arguments_.argument(given, result, true);
  return build_.statement(Node::Kind::give, {node}, span);
}

// A result of type `ref T?` is the address of a `T`, or 0.
const Node* Statements::address_or_zero(const Expression& expression, const Type* optional) {
  const Node* zero = build_.integer(0, expression.span);
  if (names_.is_none(expression)) {
    return zero;
  }
  const Passing item{Optionals::held_type(*optional), true};
  const Node* node = expressions_.value(expression);
  if (node->type != optional) {
    return arguments_.argument(*expressions_.remember(expression, node), item, true);
  }
  Nodes steps;
  const Opened opened = optionals_.open(node, steps);
  return build_.sequence(
      steps, build_.choice(opened.present,
                           arguments_.argument(*expressions_.remember(expression, opened.item), item, true), zero));
}

}  // namespace mote::lang
