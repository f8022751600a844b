#include "lang/check/arguments.hpp"

#include <algorithm>

#include "lang/check/conversions.hpp"
#include "lang/check/declarations.hpp"
#include "lang/check/expressions.hpp"
#include "lang/check/generics.hpp"
#include "lang/check/inference.hpp"
#include "lang/check/warnings.hpp"
#include "lang/check/written_types.hpp"

namespace mote::lang {

void Arguments::count_arguments(const Expression& call, size_t least, size_t most) {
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

size_t Arguments::parameter_position(const Symbol& function, Word label) {
  std::vector<std::string_view> names;
  for (const Binder& parameter : function.declaration->members) {
    names.push_back(parameter.name.text);
  }
  const auto found = std::find(names.begin(), names.end(), label.text);
  if (found == names.end()) {
    sources_.fail(label.span,
                  fmt::format("`{}` has no {} `{}`", function.name,
                              function.kind == Symbol::Kind::type ? "field" : "parameter", label.text),
                  did_you_mean(label.text, names));
  }
  const auto position = static_cast<size_t>(found - names.begin());
  note(label, function, function.declaration->members[position]);
  return position;
}

std::string Arguments::signature_hint(const Symbol& function) {
  std::string list;
  for (size_t position = 0; position < function.declaration->members.size(); ++position) {
    const Binder& parameter = function.declaration->members[position];
    list += fmt::format("{}{}{}", position > 0 ? ", " : "", parameter.name.text,
                        parameter.value != nullptr ? fmt::format(" = {}", sources_.text(parameter.value->span))
                                                   : fmt::format(": {}", sources_.text(parameter.type->span)));
  }
  return fmt::format("it is `{}({})`", function.name, list);
}

// The parameter that each argument is for, in the order in which they are written.
std::vector<size_t> Arguments::positions_of(const std::vector<Labelled>& items, const Symbol& function) {
  std::vector<size_t> order;
  for (const auto& [label, item] : items) {
    if (!label && !order.empty() && items[order.size() - 1].label) {
      fail(item->span, "an argument after a named one needs a name too");
    }
    const size_t position = label ? parameter_position(function, label) : order.size();
    if (position >= function.declaration->members.size()) {
      sources_.fail(item->span, fmt::format("this is one argument too many for `{}`", function.name),
                    &function == modules_.prelude().find("print")
                        ? "`print(\"x is {x}\")` writes to the terminal; `text(message, x, y, color)` draws"
                    : &function == modules_.prelude().find("sort")
                        ? "to choose the order, give each item a key: `sort_by(fn(item) => -item.score)`"
                        : signature_hint(function));
    }
    if (label && std::find(order.begin(), order.end(), position) != order.end()) {
      fail(label.span, "`{}` is given twice", label.text);
    }
    order.push_back(position);
  }
  return order;
}

std::vector<const Expression*> Arguments::by_position(const Expression& call, const Symbol& function) {
  return arranged(call.items, positions_of(call.items, function), function);
}

std::vector<const Expression*> Arguments::arranged(const std::vector<Labelled>& items, const std::vector<size_t>& order,
                                                   const Symbol& function) {
  std::vector<const Expression*> given(function.declaration->members.size());
  for (size_t written = 0; written < order.size(); ++written) {
    given[order[written]] = items[written].value;
  }
  return given;
}

Symbol& Arguments::infer_for(Symbol& generic, std::vector<Labelled>& items, Span span) {
  const std::vector<size_t> order = positions_of(items, generic);
  std::vector<const Expression*> given = arranged(items, order, generic);
  Symbol& instance = inference_.infer(generic, given, nullptr, span);
  for (size_t written = 0; written < order.size(); ++written) {
    items[written].value = given[order[written]];
  }
  return instance;
}

Passed Arguments::pass(Symbol& function, const Expression& call, const Type* wanted, Nodes& steps,
                       bool outlive_caller) {
  const std::vector<Binder>& parameters = declarations_.resolve(function, call.first->span).declaration->members;
  const std::vector<size_t> order = positions_of(call.items, function);
  std::vector<const Expression*> given = arranged(call.items, order, function);
  const auto insist_on_all = [&] {
    for (size_t position = 0; position < given.size(); ++position) {
      if (given[position] == nullptr && parameters[position].value == nullptr) {
        sources_.fail(call.span,
                      fmt::format("`{}` needs its argument `{}`", function.name, parameters[position].name.text),
                      signature_hint(function));
      }
    }
  };
  Passed passed{&function, Nodes(given.size())};
  if (function.is_generic()) {
    insist_on_all();
    passed.callee = &declarations_.resolve(inference_.infer(function, given, wanted, call.span), call.span);
  }
  for (const size_t position : order) {
    passed.values[position] = argument(*given[position], passed.callee->type->parameters[position], outlive_caller,
                                       function.declaration->body != nullptr);
  }
  insist_on_all();
  for (const size_t position : order) {
    if (const Type& type = *passed.callee->type;
        type.parameters[position].by_reference && type.result.type == types_.nothing) {
      warnings_.note_passed(*given[position], *passed.values[position], parameters[position]);
    }
  }
  passed.callee = &instance_for(*passed.callee, passed.values, call.span);
  if (!std::is_sorted(order.begin(), order.end())) {
    for (const size_t position : order) {
      passed.values[position] = build_.hold(passed.values[position], steps);
    }
  }
  for (size_t position = 0; position < given.size(); ++position) {
    if (given[position] == nullptr) {
      passed.values[position] = build_.copy(passed.callee->defaults[position], call.span);
    }
  }
  return passed;
}

// A function is made again for the closures that it is given. So is a generic for views that last, since its author
// cannot know that a `T` holds any, and may keep one.
Symbol& Arguments::instance_for(Symbol& function, const Nodes& values, Span span) {
  const bool may_keep = !function.arguments.empty() && function.module != &modules_.prelude();
  std::vector<const Type*> closures;
  uint32_t lasting_views = 0;
  for (size_t position = 0; position < values.size(); ++position) {
    const Node* given = values[position];
    if (given == nullptr) {
      continue;
    }
    const Type& type = *given->type;
    if (type.is(Type::Form::closure)) {
      closures.resize(values.size());
      closures[position] = &type;
    } else if (may_keep && (type.is(Type::Kind::slice) ? type.item->borrows && !type.writable : type.borrows) &&
               Inference::holds_only_lasting(*given)) {
      lasting_views |= 1U << position;
    }
  }
  return closures.empty() && lasting_views == 0
             ? function
             : declarations_.resolve(generics_.specialise(function, std::move(closures), lasting_views, span), span);
}

const Node* Arguments::argument(const Expression& expression, Passing parameter, bool outlives_caller,
                                bool takes_closure) {
  if (!parameter.by_reference) {
    const Node* given = expressions_.value(expression, written_types_.lay_out(parameter.type, expression.span));
    if (!takes_closure || given->type->signature != parameter.type) {
      given = conversions_.coerce(given, parameter.type, expression.span);
    }
    return outlives_caller ? conversions_.lasting(given, expression.span) : given;
  }
  const Node* place = expressions_.changeable(expressions_.value(expression), expression);
  if (place->type != parameter.type && (place->type != types_.coord || parameter.type != types_.integer)) {
    fail(expression.span, "expected `ref {}`, found `{}`", parameter.type->name, place->type->name);
  }
  if (outlives_caller && !place->traits.permanent && !in_prelude()) {
    sources_.fail(expression.span, "this reference would outlive the call, so it must name a global or a part of one",
                  "use an index instead");
  }
  return build_.address(conversions_.lasting(place, expression.span));
}

}  // namespace mote::lang
