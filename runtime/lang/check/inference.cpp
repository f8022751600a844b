#include "lang/check/inference.hpp"

#include <algorithm>

#include "lang/check/conversions.hpp"
#include "lang/check/declarations.hpp"
#include "lang/check/expressions.hpp"
#include "lang/check/generics.hpp"
#include "lang/check/lambdas.hpp"
#include "lang/check/names.hpp"
#include "lang/check/written_types.hpp"
#include "lang/lower/texts.hpp"

namespace mote::lang {

namespace {

std::optional<size_t> position_of(const Expression* name, const Symbol& generic) {
  const std::vector<Binder>& names = generic.declaration->generics;
  const auto found = std::find_if(names.begin(), names.end(), [&](const Binder& candidate) {
    return name != nullptr && name->kind == Expression::Kind::name && candidate.name.text == name->word.text;
  });
  return found == names.end() ? std::nullopt : std::optional<size_t>(found - names.begin());
}

// Whether the expression or the type uses a name of the generic that is not settled yet.
bool is_open(const Expression* size, const Inference::Solution& solution, bool trusts_loose) {
  if (size == nullptr) {
    return false;
  }
  if (const auto position = position_of(size, solution.generic)) {
    return solution.known.arguments[*position] == nullptr || (!trusts_loose && solution.loose[*position]);
  }
  // A long chain of operators is walked from its right end, so that the recursion stays shallow.
  for (; size->kind == Expression::Kind::binary; size = size->first) {
    if (is_open(size->second, solution, trusts_loose)) {
      return true;
    }
    if (size->first->kind != Expression::Kind::binary) {
      return is_open(size->first, solution, trusts_loose);
    }
  }
  return std::any_of(size->items.begin(), size->items.end(),
                     [&](const Labelled& item) { return is_open(item.value, solution, trusts_loose); });
}

bool is_open(const TypeSyntax* type, const Inference::Solution& solution, bool trusts_loose = true) {
  return type != nullptr &&
         (is_open(type->expression, solution, trusts_loose) || is_open(type->item, solution, trusts_loose) ||
          std::any_of(type->parameters.begin(), type->parameters.end(),
                      [&](const TypeSyntax* part) { return is_open(part, solution, trusts_loose); }));
}

void fill_gaps(Inference::Solution& solution, const Inference::Solution& guess) {
  for (size_t position = 0; position < guess.known.arguments.size(); ++position) {
    Symbol*& argument = solution.known.arguments[position];
    argument = argument != nullptr ? argument : guess.known.arguments[position];
  }
}

bool has_all_defaults(const Symbol& generic) {
  const std::vector<Binder>& names = generic.declaration->generics;
  return std::all_of(names.begin(), names.end(), [](const Binder& name) { return name.type != nullptr; });
}

}  // namespace

Inference::Solution::Solution(Symbol& target)
    : generic(target),
      known{.arguments = std::vector<Symbol*>(target.declaration->generics.size())},
      loose(known.arguments.size()) {}

Symbol& Inference::infer(Symbol& generic, std::vector<const Expression*>& given, const Type* wanted, Span span) {
  const Declaration& declaration = *declarations_.resolve(generic, span).declaration;
  Solution solution(generic);
  bool all_last = true;
  // Values that can tell their own types go first, and then help with the rest.
  for (const bool second_round : {false, true}) {
    for (size_t position = 0; position < given.size(); ++position) {
      const Expression*& expression = given[position];
      const TypeSyntax* pattern = declaration.members[position].type;
      if (expression == nullptr || pattern == nullptr ||
          second_round != (expression->checked == nullptr && needs_context(*expression))) {
        continue;
      }
      if (second_round && expression->kind != Expression::Kind::lambda && is_open(pattern, solution)) {
        learn_from_result(wanted, solution);
      }
      if (pattern->kind == TypeSyntax::Kind::list && expression->kind == Expression::Kind::array &&
          has_all_defaults(generic)) {
        // Items in brackets say nothing of a list's capacity.
        solution.known.arguments = generics_.instantiate(generic, solution.known.arguments, span).arguments;
      }
      const Node* node = value_for(*pattern, *expression, solution, all_last);
      if (!unify(*pattern, node->type, solution, !pattern->by_reference) && is_open(pattern, solution)) {
        sources_.fail(expression->span,
                      fmt::format("expected `{}`, found `{}`", expressions_.quoted(pattern->span), node->type->name),
                      expression->kind == Expression::Kind::lambda
                          ? "it gives no value: write `fn(x) => value`, or `return` one from its block"
                          : "");
      }
      all_last = all_last && holds_only_lasting(*node);
      expression = expressions_.remember(*expression, node);
    }
  }
  learn_from_result(wanted, solution);
  return generics_.instantiate(generic, solution.known.arguments, span);
}

bool Inference::holds_only_lasting(const Node& value) {
  const Type& type = *value.type;
  if (type.is(Type::Kind::slice)) {
    return !type.item->borrows || items_last(value);
  }
  return !type.borrows || !value.traits.fleeting || type.is(Type::Form::closure);
}

const Node* Inference::value_for(const TypeSyntax& pattern, const Expression& expression, Solution& solution,
                                 bool all_last) {
  if (expression.kind == Expression::Kind::lambda && expression.checked == nullptr &&
      pattern.kind == TypeSyntax::Kind::function) {
    // The prelude gives a lambda nothing but the items that came with it.
    Expectation expected{.is_given = true, .lasts = all_last && solution.generic.module == &modules_.prelude()};
    for (const TypeSyntax* parameter : pattern.parameters) {
      expected.parameters.push_back(known_passing(parameter, solution));
    }
    expected.result = known_passing(pattern.item, solution);
    if (&solution.generic == modules_.prelude().find("sort_by") && expression.function->members.size() == 2) {
      sources_.fail(expression.span, "`sort_by` takes a function that gives the key of one item, not a comparison",
                    "write `fn(item) => item.score`, or `-item.score` for the greatest first");
    }
    return lambdas_.lambda_value(expression, expected);
  }
  const Type* wanted = known_passing(&pattern, solution).type;
  // A value that cannot tell its own type goes by the default of the name that it is for.
  if (const auto position = position_of(pattern.expression, solution.generic);
      wanted == nullptr && position && pattern.kind == TypeSyntax::Kind::named && needs_context(expression)) {
    const TypeSyntax* fallback = solution.generic.declaration->generics[*position].type;
    wanted = fallback != nullptr ? known_passing(fallback, solution).type : nullptr;
  }
  const Node* node =
      expressions_.value(expression, is_open(&pattern, solution, false) ? Conversions::as_guide(wanted) : wanted);
  const bool needs_room =
      pattern.kind == TypeSyntax::Kind::buffer && !pattern.by_reference && is_open(&pattern, solution);
  return needs_room ? texts_.in_own_buffer(node) : node;
}

// Its type is null while the pattern is open.
Passing Inference::known_passing(const TypeSyntax* pattern, const Solution& solution) {
  if (is_open(pattern, solution)) {
    return {nullptr, pattern->by_reference};
  }
  const Override<Scope> inside(scope_, {.module = solution.generic.module, .owner = &solution.known});
  return written_types_.passing_of(pattern, false);
}

// Fills in only what the values have left open.
void Inference::learn_from_result(const Type* wanted, Solution& solution) {
  const TypeSyntax* result = solution.generic.declaration->binder.type;
  if (wanted == nullptr || result == nullptr) {
    return;
  }
  Solution guess(solution.generic);
  unify(*result, wanted, guess, true);
  fill_gaps(solution, guess);
}

// False when the type has another shape than the pattern. A `copy` may be converted on its way.
bool Inference::unify(const TypeSyntax& pattern, const Type* type, Solution& solution, bool copy) {
  using Kind = TypeSyntax::Kind;
  switch (pattern.kind) {
    case Kind::named: learn_type(pattern.expression, type, solution, copy); return true;
    case Kind::optional:
      return type->is(Type::Form::optional) ? unify(*pattern.item, type->symbol->arguments[0]->type, solution, false)
                                            : copy && unify(*pattern.item, type, solution, true);
    case Kind::slice: return type->item != nullptr && unify(*pattern.item, type->item, solution, false);
    case Kind::array:
    case Kind::list:
    case Kind::buffer: {
      const Type::Kind kind = pattern.kind == Kind::array  ? Type::Kind::array
                              : pattern.kind == Kind::list ? Type::Kind::list
                                                           : Type::Kind::buffer;
      if (!type->is(kind)) {
        return copy && kind == Type::Kind::buffer && type->is_text();
      }
      learn(pattern.expression, type->key, static_cast<int32_t>(type->key != nullptr ? 0 : type->length), solution);
      return pattern.item == nullptr || unify(*pattern.item, type->item, solution, false);
    }
    case Kind::function:
      return unify_function(pattern, type->is(Type::Form::closure) ? *type->signature : *type, solution);
    case Kind::generic: return unify_instance(pattern, *type, solution);
    default: return true;
  }
}

bool Inference::unify_function(const TypeSyntax& pattern, const Type& type, Solution& solution) {
  if (!type.is(Type::Kind::function) || type.parameters.size() != pattern.parameters.size()) {
    return false;
  }
  for (size_t position = 0; position < type.parameters.size(); ++position) {
    const auto [parameter, by_reference] = type.parameters[position];
    unify(*pattern.parameters[position], parameter, solution, !by_reference);
  }
  return pattern.item == nullptr || (type.result.type != types_.nothing &&
                                     unify(*pattern.item, type.result.type, solution, !type.result.by_reference));
}

bool Inference::unify_instance(const TypeSyntax& pattern, const Type& type, Solution& solution) {
  const Symbol* instance = type.symbol;
  if (instance == nullptr || instance->generic == nullptr || instance->generic->name != pattern.expression->word.text) {
    return false;
  }
  for (size_t position = 0; position < std::min(pattern.parameters.size(), instance->arguments.size()); ++position) {
    const Symbol& argument = *instance->arguments[position];
    if (argument.type == nullptr) {
      learn(pattern.parameters[position]->expression, nullptr, argument.value->value, solution);
    } else if (!unify(*pattern.parameters[position], argument.type, solution, false)) {
      return false;
    }
  }
  return true;
}

void Inference::learn_type(const Expression* name, const Type* type, Solution& solution, bool copy) {
  const auto position = position_of(name, solution.generic);
  if (!copy || !position) {
    return learn(name, type, 0, solution);
  }
  Symbol*& argument = solution.known.arguments[*position];
  if (argument == nullptr || solution.loose[*position]) {
    const Type* widest = conversions_.common_type(argument != nullptr ? argument->type : type, type);
    argument = generics_.argument_for(solution.generic.declaration->generics[*position], widest);
    solution.loose[*position] = true;
  }
}

// The first exact finding stands. A value that disagrees with it is refused when it is passed.
void Inference::learn(const Expression* name, const Type* type, int32_t size, Solution& solution) {
  const auto position = position_of(name, solution.generic);
  if (position && (solution.known.arguments[*position] == nullptr || solution.loose[*position])) {
    solution.known.arguments[*position] =
        generics_.argument_for(solution.generic.declaration->generics[*position], type, size);
    solution.loose[*position] = false;
  }
}

Symbol& Inference::instance_of_type(Symbol& generic, const Type* wanted, Span span) {
  const Declaration& declaration = *declarations_.resolve(generic, span).declaration;
  Solution solution(generic);
  if (wanted != nullptr && wanted->is(Type::Kind::function)) {
    TypeSyntax pattern{.kind = TypeSyntax::Kind::function, .item = declaration.binder.type};
    const TypeSyntax unwritten;
    for (const Binder& parameter : declaration.members) {
      pattern.parameters.push_back(parameter.type != nullptr ? parameter.type : &unwritten);
    }
    unify_function(pattern, *wanted, solution);
  }
  // With nothing else to go by, a parameter such as `Heap[T; N]` is the `Heap` that has its defaults.
  for (const Binder& parameter : declaration.members) {
    if (is_open(parameter.type, solution) && parameter.type->kind == TypeSyntax::Kind::generic) {
      const Override<Scope> inside(scope_, {.module = generic.module});
      Symbol* type = names_.symbol_named_by(*parameter.type->expression);
      if (type != nullptr && type->kind == Symbol::Kind::type && type->is_generic() && has_all_defaults(*type)) {
        Solution guess(generic);
        unify(*parameter.type, generics_.with_defaults(*type, nullptr, span), guess, false);
        fill_gaps(solution, guess);
      }
    }
  }
  return generics_.instantiate(generic, solution.known.arguments, span);
}

bool Inference::takes_first(Symbol& function, const Type* type, Span span) {
  if (function.kind == Symbol::Kind::builtin) {
    return types_.read_as(type)->is_number() || type->is(Type::Form::task) || type == types_.boolean;
  }
  if (declarations_.resolve(function, span).declaration->members.empty()) {
    return false;
  }
  if (!function.is_generic()) {
    return conversions_.can_coerce(type, function.type->parameters[0].type);
  }
  const TypeSyntax* pattern = function.declaration->members[0].type;
  Solution solution(function);
  if (pattern == nullptr || !unify(*pattern, type, solution, !pattern->by_reference)) {
    return pattern == nullptr;
  }
  const Type* parameter = known_passing(pattern, solution).type;
  return parameter == nullptr || conversions_.can_coerce(type, parameter);
}

}  // namespace mote::lang
