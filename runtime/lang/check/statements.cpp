// The checker's rules for blocks, local names, assignment and `return`.
#include <algorithm>

#include "lang/check/checker.hpp"

namespace mote::lang {
namespace {

bool leaves(const Node& node, const Node* loop) {
  if (node.is(Node::Kind::leave)) {
    return node.target == loop;
  }
  const bool has_statements = node.is(Node::Kind::block) || node.is(Node::Kind::branch) || node.is(Node::Kind::loop);
  return has_statements &&
         std::any_of(node.operands.begin(), node.operands.end(), [&](const Node* part) { return leaves(*part, loop); });
}

}  // namespace

const Node* Checker::statement(const Statement& syntax) {
  using Kind = Statement::Kind;
  const Nesting nesting = nest(syntax.span);
  if (index_ != nullptr) {
    approach_cursor(syntax);
  }
  switch (syntax.kind) {
    case Kind::block: return block(syntax);
    case Kind::variable:
    case Kind::constant:
    case Kind::reference: return binding_statement(syntax);
    case Kind::assign: return assignment(syntax);
    case Kind::evaluate: return evaluation(*syntax.first);
    case Kind::branch: return branch(syntax);
    case Kind::match: return match(syntax);
    case Kind::while_loop: return while_loop(syntax);
    case Kind::for_loop: return for_loop(syntax);
    case Kind::leave: return loop_exit(Node::Kind::leave, scope_.loop, syntax.span);
    case Kind::repeat: return loop_exit(Node::Kind::repeat, scope_.loop, syntax.span);
    case Kind::remove: return removal(syntax);
    case Kind::give: return give(syntax);
    case Kind::start: return start_task(syntax);
    default: return stop_task(syntax);
  }
}

// A statement with an error counts as one that never ends, so that a missing `return` is not reported after it.
const Node* Checker::attempted_statement(const Statement& syntax) {
  const Node* result = nullptr;
  return attempt([&] { result = marked_statement(syntax); }) ? result
                                                             : build_.statement(Node::Kind::give, {}, syntax.span);
}

const Node* Checker::block(const Statement& syntax) {
  const Block names(scope_);
  Nodes statements;
  for (const Statement* inner : syntax.statements) {
    statements.push_back(attempted_statement(*inner));
  }
  return build_.statement(Node::Kind::block, statements, syntax.span);
}

Binding& Checker::bind(Word name, const Node* node, std::string_view fixed_because) {
  if (recorder_ != nullptr) {
    recorder_->bind(name.text, node, innermost_name());
  }
  if (scope_.bindings.all().size() == max_bindings) {
    fail(name.span, "a function has at most {} local names at once", max_bindings);
  }
  if (scope_.bindings.find(name.text, scope_.block_start) != nullptr) {
    fail(name.span, "`{}` is already declared in this block", name.text);
  }
  Binding& binding =
      scope_.bindings.add({.name = name.text, .node = node, .fixed_because = fixed_because, .span = name.span});
  note_local(name, binding);
  return binding;
}

// The name is bound even after an error, so that its uses do not each give another.
const Node* Checker::binding_statement(const Statement& syntax) {
  Nodes steps;
  const Node* named = nullptr;
  attempt([&] {
    named = syntax.kind == Statement::Kind::variable    ? variable(syntax.binder, steps)
            : syntax.kind == Statement::Kind::reference ? reference(syntax.binder, steps)
                                                        : known_value(syntax.binder, "a constant");
  });
  bind(syntax.binder.name, named);
  return steps.empty() ? build_.statement(Node::Kind::block, {}, syntax.span) : steps[0];
}

const Node* Checker::variable(const Binder& binder, Nodes& steps) {
  const Span span = binder.name.span;
  const Type* type = binder.type != nullptr ? type_of(*binder.type) : nullptr;
  const Node* initial = binder.value == nullptr ? build_.zero(type, span)
                        : type != nullptr       ? convert(*binder.value, type)
                                                : value(*binder.value);
  Local* local = build_.new_local(type != nullptr ? type : types_.read_as(initial->type));
  // A register would keep the bits that these types drop.
  local->addressed = type == types_.u8 || type == types_.i16;
  steps.push_back(build_.declare(local, initial, span));
  const bool fleeting = local->type->borrows && initial->traits.fleeting;
  return build_.local(local, span, {.writable = true, .changeable = true, .fleeting = fleeting});
}

const Node* Checker::reference(const Binder& binder, Nodes& steps) {
  if (binder.value == nullptr) {
    fail(binder.name.span, "a reference must name something: write `ref {} = place`", binder.name.text);
  }
  const Node* place = value(*binder.value);
  if (!place->is_place()) {
    sources_.fail(binder.value->span, "a reference names a variable, a field or an item, and this is only a value",
                  "use `var`");
  }
  if (binder.type != nullptr && type_of(*binder.type) != place->type) {
    mismatch(place->type, type_of(*binder.type), binder.value->span);
  }
  return build_.hold_place(place, steps);
}

const Node* Checker::assignment(const Statement& syntax) {
  const Node* place = changeable(value(*syntax.first), *syntax.first);
  const Span span = syntax.word.span;
  if (syntax.word.text == "=") {
    const Node* stored = lasting(convert(*syntax.second, place->type), syntax.second->span);
    return build_.statement(Node::Kind::assign, {place, stored}, span);
  }
  const Node* amount = syntax.second != nullptr ? value(*syntax.second) : build_.integer(1, span);
  if (place->type->is(Type::Kind::buffer) && syntax.word.text == "+=") {
    return append(place, {coerce(amount, types_.str, syntax.second->span)});
  }
  const Node* current = build_.make({Node::Kind::current, types_.read_as(place->type), place->span});
  const Node* result = calculate(syntax.word.text.substr(0, syntax.word.text.size() - 1), current, amount, span);
  return build_.statement(Node::Kind::update, {place, coerce(result, place->type, amount->span)}, span);
}

const Node* Checker::evaluation(const Expression& expression) {
  const Node* node = check(expression);
  if (expression.kind != Expression::Kind::call) {
    sources_.fail(expression.span, "this does nothing",
                  expression.word.text == "=="                ? "assign with `=`"
                  : node->type->is(Type::Kind::function)      ? "to call it, add `()`"
                  : node->type == scope_.routine->result.type ? "to give it as the result, write `return`"
                                                              : "");
  }
  return node;
}

const Node* Checker::give(const Statement& syntax) {
  const auto [type, by_reference] = scope_.routine->result;
  if (syntax.first == nullptr) {
    if (type != types_.nothing) {
      fail(syntax.span, "this `return` needs a value of type `{}`", type->name);
    }
    return build_.statement(Node::Kind::give, {}, syntax.span);
  }
  if (type == types_.nothing) {
    sources_.fail(syntax.first->span, fmt::format("`{}` returns nothing", scope_.routine->name),
                  scope_.routine->is_task() ? "" : "declare its result, as in `fn name() -> int`");
  }
  const Node* result = by_reference ? argument(*syntax.first, scope_.routine->result, true)
                                    : lasting(convert(*syntax.first, type), syntax.first->span);
  return build_.statement(Node::Kind::give, {result}, syntax.span);
}

// Whether running the statement can go on to the next.
bool Checker::can_finish(const Node& statement) {
  const auto parts = statement.operands;
  switch (statement.kind) {
    case Node::Kind::give: return false;
    case Node::Kind::system: return *statement.name != "fail" && *statement.name != "quit";
    case Node::Kind::block:
      return std::all_of(parts.begin(), parts.end(), [](const Node* part) { return can_finish(*part); });
    case Node::Kind::branch:
      for (size_t body = 1; body < parts.size(); body += 2) {
        if (can_finish(*parts[body])) {
          return true;
        }
      }
      return parts.size() % 2 == 0 || can_finish(*parts.back());
    case Node::Kind::loop:
      return !statement[0].is_constant() || statement[0].value == 0 || leaves(statement[1], &statement);
    default: return true;
  }
}

}  // namespace mote::lang
