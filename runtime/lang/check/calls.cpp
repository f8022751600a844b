// The checker's rules for calls: matching arguments to parameters, and conversions that are written out.
#include <algorithm>

#include "lang/check/checker.hpp"

namespace mote::lang {

const Node* Checker::call(const Expression& expression) {
  const Expression& callee = *expression.first;
  const Span span = expression.span;
  Symbol* symbol = symbol_named_by(callee);
  Nodes steps;
  if (symbol != nullptr && symbol->kind != Symbol::Kind::value) {
    switch (symbol->kind) {
      case Symbol::Kind::builtin:
        count_arguments(expression, symbol->builtin->least_arguments, symbol->builtin->most_arguments);
        return (this->*symbol->builtin->check)(expression);
      case Symbol::Kind::type: return cast(expression, lay_out(symbol->type, span));
      case Symbol::Kind::task: return await_task(expression, *symbol);
      default: break;
    }
    symbol->is_named = true;
    const Type& type = *resolve(*symbol, callee.span).type;
    const Nodes passed = arguments(expression, type, symbol, steps);
    if (symbol->declaration->body == nullptr) {
      return build_.sequence(steps, build_.system(symbol->name, passed, type.result.type, span));
    }
    return result_of(steps, call_routine(require(*symbol, span), passed, span), type.result);
  }

  const Node* function = nullptr;
  if (symbol == nullptr && callee.kind == Expression::Kind::member && type_named_by(*callee.first) == nullptr) {
    const Node* owner = value(*callee.first);
    if (const Node* result = method(expression, owner)) {
      return result;
    }
    function = field_of(owner, callee);
  } else {
    function = value(callee);
  }
  const Type& type = *function->type;
  if (!type.is(Type::Kind::function)) {
    sources_.fail(callee.span,
                  fmt::format("`{}` is not a function: its type is `{}`", sources_.text(callee.span), type.name),
                  expression.items.empty() ? "leave out the `()`" : "");
  }
  Nodes passed = arguments(expression, type, nullptr, steps);
  passed.insert(passed.begin(), function);
  const Type* result = type.result.by_reference ? types_.integer : lay_out(type.result.type, span);
  return result_of(steps, build_.make({Node::Kind::call_value, result, span}, passed), type.result);
}

const Node* Checker::call_routine(Routine& routine, const Nodes& arguments, Span span) {
  return build_.make({.kind = Node::Kind::call,
                      .type = routine.result.by_reference ? types_.integer : routine.result.type,
                      .span = span,
                      .routine = &routine},
                     arguments);
}

const Node* Checker::result_of(const Nodes& steps, const Node* call, Passing result) {
  const Node* whole = build_.sequence(steps, call);
  return result.by_reference ? build_.pointee(whole, lay_out(result.type, call->span),
                                              {.writable = true, .changeable = true, .permanent = true})
                             : whole;
}

void Checker::count_arguments(const Expression& call, size_t least, size_t most) {
  const size_t count = call.items.size();
  if (count < least || count > most) {
    fail(call.span, "`{}` takes {} argument{}, not {}", sources_.text(call.first->span),
         least == most ? std::to_string(least) : fmt::format("{} to {}", least, most), most == 1 ? "" : "s", count);
  }
  for (const Labelled& item : call.items) {
    if (item.label) {
      fail(item.label.span, "the arguments of `{}` have no names", sources_.text(call.first->span));
    }
  }
}

size_t Checker::parameter_position(const Symbol& function, Word label) {
  std::vector<std::string_view> names;
  for (const Binder& parameter : function.declaration->members) {
    names.push_back(parameter.name.text);
  }
  const auto found = std::find(names.begin(), names.end(), label.text);
  if (found == names.end()) {
    sources_.fail(label.span, fmt::format("`{}` has no parameter `{}`", function.name, label.text),
                  did_you_mean(label.text, names));
  }
  const auto position = static_cast<size_t>(found - names.begin());
  note(label, function, function.declaration->members[position]);
  return position;
}

std::string Checker::signature_hint(const Symbol& function) {
  std::string list;
  for (size_t position = 0; position < function.defaults.size(); ++position) {
    const Binder& parameter = function.declaration->members[position];
    list += fmt::format("{}{}{}", position > 0 ? ", " : "", parameter.name.text,
                        parameter.value != nullptr ? fmt::format(" = {}", sources_.text(parameter.value->span))
                                                   : fmt::format(": {}", sources_.text(parameter.type->span)));
  }
  return fmt::format("it is `{}({})`", function.name, list);
}

// One for each parameter. `symbol`, where the function has one, gives their names and defaults. Named arguments that
// are out of order are worked out in `steps`, so that all run in the order written.
Nodes Checker::arguments(const Expression& call, const Type& type, const Symbol* symbol, Nodes& steps,
                         bool outlive_caller) {
  const size_t count = type.parameters.size();
  if (symbol == nullptr) {
    count_arguments(call, count, count);
  }
  Nodes passed(count);
  std::vector<size_t> order;
  for (const auto& [label, item] : call.items) {
    if (!label && !order.empty() && call.items[order.size() - 1].label) {
      fail(item->span, "an argument after a named one needs a name too");
    }
    const size_t position = label ? parameter_position(*symbol, label) : order.size();
    if (position >= count) {
      sources_.fail(item->span, fmt::format("this is one argument too many for `{}`", symbol->name),
                    symbol == modules_.prelude().find("print")
                        ? "`print(\"x is {x}\")` writes to the terminal; `text(message, x, y, color)` draws"
                        : signature_hint(*symbol));
    }
    if (passed[position] != nullptr) {
      fail(label.span, "`{}` is given twice", label.text);
    }
    passed[position] = argument(*item, type.parameters[position], outlive_caller);
    order.push_back(position);
  }
  if (!std::is_sorted(order.begin(), order.end())) {
    for (const size_t position : order) {
      passed[position] = build_.hold(passed[position], steps);
    }
  }
  for (size_t position = 0; position < count; ++position) {
    if (passed[position] == nullptr && symbol->defaults[position] == nullptr) {
      sources_.fail(
          call.span,
          fmt::format("`{}` needs its argument `{}`", symbol->name, symbol->declaration->members[position].name.text),
          signature_hint(*symbol));
    }
    passed[position] =
        passed[position] != nullptr ? passed[position] : build_.copy(symbol->defaults[position], call.span);
  }
  return passed;
}

// A reference becomes an address here. An aggregate stays one, and the generator passes its address.
const Node* Checker::argument(const Expression& expression, Passing parameter, bool outlives_caller) {
  if (!parameter.by_reference) {
    const Node* passed = convert(expression, lay_out(parameter.type, expression.span));
    return outlives_caller ? lasting(passed, expression.span) : passed;
  }
  const Node* place = changeable(value(expression), expression);
  if (place->type != parameter.type && (place->type != types_.coord || parameter.type != types_.integer)) {
    fail(expression.span, "expected `ref {}`, found `{}`", parameter.type->name, place->type->name);
  }
  if (outlives_caller && !place->traits.permanent) {
    sources_.fail(expression.span, "this reference would outlive the call, so it must name a global or a part of one",
                  "use an index instead");
  }
  return build_.address(lasting(place, expression.span));
}

const Node* Checker::cast(const Expression& call, const Type* type) {
  if (type->is(Type::Kind::record)) {
    sources_.fail(call.span, fmt::format("`{}` is a struct, not a function", type->name),
                  fmt::format("write `{} {{ {}: ... }}`", type->name, type->fields[0].name));
  }
  count_arguments(call, 1, 1);
  const Expression& operand = *call.items[0].value;
  if (type->is(Type::Kind::enumeration)) {
    const Node* count = build_.integer(type->length, call.span);
    return build_.convert(build_.checked(convert(operand, types_.integer), count, operand.span), type);
  }
  const Node* node = build_.sequence({}, value(operand));
  const Type* from = types_.read_as(node->type);
  if (type == types_.integer && from == types_.fix) {
    return round_down(node);
  }
  if (type == types_.integer && (from == types_.boolean || from->is(Type::Kind::enumeration))) {
    return build_.convert(node, type);
  }
  if (!type->is_number()) {
    sources_.fail(call.span, fmt::format("there is no conversion to `{}`", type->name),
                  type == types_.str       ? "put the value in a string: \"{x}\""
                  : type == types_.boolean ? "compare it, as in `x != 0`"
                                           : "storing an int converts it");
  }
  return coerce(node, type, operand.span);
}

}  // namespace mote::lang
