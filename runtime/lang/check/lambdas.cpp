#include "lang/check/lambdas.hpp"

#include <algorithm>

#include "lang/check/declarations.hpp"
#include "lang/check/expressions.hpp"
#include "lang/check/names.hpp"
#include "lang/check/statements.hpp"
#include "lang/check/warnings.hpp"
#include "lang/check/written_types.hpp"

namespace mote::lang {

const Node* Lambdas::lambda_for(const Expression& expression, const Type* wanted) {
  const bool is_given = wanted != nullptr && wanted->is(Type::Kind::function);
  return lambda_value(expression,
                      is_given ? Expectation{true, false, wanted->parameters, wanted->result} : Expectation{});
}

const Node* Lambdas::lambda_value(const Expression& expression, const Expectation& expected) {
  const Declaration& function = *expression.function;
  const Span span = expression.span;
  const std::vector<Passing> parameters = lambda_parameters(function, expected);
  const Passing result =
      function.binder.type != nullptr ? written_types_.passing_of(function.binder.type, true) : expected.result;
  const std::string_view outer = scope_.owner != nullptr ? scope_.owner->name : "test";
  Symbol& symbol = scope_.module->symbols.emplace_back(Symbol{Symbol::Kind::function,
                                                              lambda_names_.emplace_back(fmt::format("{}.fn", outer)),
                                                              scope_.module, &function, Symbol::State::resolved});
  symbol.type = types_.function({}, {types_.nothing});
  Routine& routine = declarations_.add_routine_for(symbol);
  routine.result = {result.type != nullptr ? written_types_.lay_out(result.type, span) : nullptr, result.by_reference};

  Lambda& lambda = lambdas_made_.emplace_back(Lambda{scope_.lambda, scope_.bindings.all().size(), warnings_.watch({})});
  if (!attempt([&] { check_lambda_body(symbol, lambda, parameters, expected.lasts); })) {
    routine.result = {types_.nothing};
    sources_.abandon();
  }
  symbol.type = types_.function(parameters, routine.result);
  return lambda.captures.empty() ? build_.constant(symbol.type, static_cast<int32_t>(routine.index) + 1, span)
                                 : close_over(symbol, lambda, span);
}

std::vector<Passing> Lambdas::lambda_parameters(const Declaration& function, const Expectation& expected) {
  const size_t count = function.members.size();
  if (expected.is_given && count != expected.parameters.size()) {
    fail(function.extent, "this function must take {} parameter{}, not {}", expected.parameters.size(),
         expected.parameters.size() == 1 ? "" : "s", count);
  }
  if (count > max_parameters) {
    fail(function.members[max_parameters].name.span, "a function has at most {} parameters", max_parameters);
  }
  std::vector<Passing> parameters;
  for (const auto& [name, type, fallback, payload] : function.members) {
    const Passing passing = type != nullptr     ? written_types_.passing_of(type, true)
                            : expected.is_given ? expected.parameters[parameters.size()]
                                                : Passing{};
    if (passing.type == nullptr) {
      sources_.fail(name.span, fmt::format("nothing here says what type `{}` has", name.text),
                    fmt::format("write it, as in `fn({}: int)`", name.text));
    }
    parameters.push_back({written_types_.lay_out(passing.type, name.span), passing.by_reference});
  }
  return parameters;
}

void Lambdas::check_lambda_body(const Symbol& symbol, Lambda& lambda, const std::vector<Passing>& parameters,
                                bool lasts) {
  const Declaration& function = *symbol.declaration;
  const Block names(scope_);
  const Override<Routine*> in_routine(scope_.routine, symbol.routine);
  const Override<Lambda*> in_lambda(scope_.lambda, &lambda);
  const Override<const Node*> in_no_loop(scope_.loop, nullptr);
  for (size_t position = 0; position < parameters.size(); ++position) {
    declarations_.bind_parameter(function.members[position].name, parameters[position], lasts);
  }
  const Statement& body = *function.body;
  if (body.kind == Statement::Kind::block) {
    return declarations_.check_statements(body, "fn");
  }
  const Node* only = names_.mark(short_body(body), body.span, names_.innermost_binding());
  symbol.routine->body = build_.block({only}, body.span);
}

// What follows `=>` is the result, unless it gives no value or none is wanted.
const Node* Lambdas::short_body(const Statement& body) {
  Passing& result = scope_.routine->result;
  if (body.kind == Statement::Kind::evaluate && result.type != types_.nothing) {
    const Node* node = expressions_.check(*body.first, result.type);
    if (node->type != types_.nothing || result.type != nullptr) {
      return statements_.give_value(*expressions_.remember(*body.first, node), body.span);
    }
    result = {types_.nothing};
    return node;
  }
  if (result.type != nullptr && result.type != types_.nothing) {
    fail(body.span, "this gives no value, and the function must return `{}`", result.type->name);
  }
  result = {types_.nothing};
  return statements_.statement(body);
}

const Node* Lambdas::reach(const Binding& binding) { return reach_from(scope_.lambda, binding); }

const Node* Lambdas::reach_from(Lambda* lambda, const Binding& binding) {
  const auto position = static_cast<size_t>(&binding - scope_.bindings.all().data());
  const Node* node = binding.node;
  if (lambda == nullptr || position >= lambda->first_binding || node->is_known() || node->is(Node::Kind::global)) {
    return node;
  }
  const auto earlier = std::find_if(lambda->captures.begin(), lambda->captures.end(),
                                    [&](const Lambda::Capture& capture) { return capture.binding == position; });
  if (earlier != lambda->captures.end()) {
    return earlier->inside;
  }
  warnings_.note_shared(binding);
  const Node* outside = reach_from(lambda->outer, binding);
  const bool is_copied = !outside->type->is_aggregate() && !outside->traits.changeable;
  Local* holder = build_.new_local(is_copied ? types_.read_as(outside->type) : types_.integer);
  const Node* inside = build_.local(holder, binding.span, is_copied ? outside->traits : Node::Traits{});
  if (!is_copied) {
    holder->refers_to = outside->type;
    inside = build_.pointee(inside, outside->type, outside->traits);
  }
  return lambda->captures.emplace_back(Lambda::Capture{binding.name, position, outside, inside, holder}).inside;
}

// Gives the routine a first parameter that it takes its captures from, and makes the closure that is passed there.
const Node* Lambdas::close_over(Symbol& symbol, const Lambda& lambda, Span span) {
  Routine& routine = *symbol.routine;
  Type& type = *types_.declare(Type::Kind::record, symbol.type->name);
  Local* address = *routine.parameters.insert(routine.parameters.begin(), build_.new_local(types_.integer));
  Nodes parts;
  Nodes steps;
  uint32_t outer = 0;
  for (const auto& [name, binding, outside, inside, holder] : lambda.captures) {
    type.add_field(name, holder->type);
    Field& field = type.fields.back();
    field.refers_to = holder->refers_to;
    if (holder->refers_to != nullptr && outside->is(Node::Kind::local)) {
      outside->local->changed = true;
    }
    parts.push_back(
        build_.part(field.offset, holder->refers_to != nullptr ? build_.address(outside) : outside, field.type));
    const Node* closure = build_.pointee(build_.local(address, span, {}), &type, {});
    steps.push_back(build_.declare(holder, build_.field(closure, field), span));
    const uint32_t id = parts.size() == lambda.captures.size() ? lambda.id : warnings_.watch({});
    if (listener_ != nullptr) {
      listener_->bound(id, name, inside, outer);
    }
    outer = id;
  }
  steps.insert(steps.end(), routine.body->operands.begin(), routine.body->operands.end());
  routine.body = build_.block(steps, routine.body->span);
  type.form = Type::Form::closure;
  type.borrows = true;
  type.savable = type.comparable = false;
  type.routine = &routine;
  type.signature = symbol.type;
  return build_.make({Node::Kind::compose, &type, span, 0, {.fleeting = true}}, parts);
}

}  // namespace mote::lang
