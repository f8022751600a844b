#include "lang/check/declarations.hpp"

#include <algorithm>

#include "core/system_call.hpp"
#include "lang/check/conversions.hpp"
#include "lang/check/defaults.hpp"
#include "lang/check/expressions.hpp"
#include "lang/check/generics.hpp"
#include "lang/check/names.hpp"
#include "lang/check/statements.hpp"
#include "lang/check/tasks.hpp"
#include "lang/check/warnings.hpp"
#include "lang/check/written_types.hpp"

namespace mote::lang {

namespace {

constexpr uint64_t max_saved_weight = 100'000;

bool has_code(const Symbol& symbol) {
  return symbol.kind == Symbol::Kind::function || symbol.kind == Symbol::Kind::task;
}

}  // namespace

const Checked& Declarations::checked() const { return checked_; }

void Declarations::check_program() {
  for (Module& module : modules_.all()) {
    // By index, because checking adds instances and lambdas to the list.
    for (size_t next = 0; next != module.symbols.size();) {
      Symbol& symbol = module.symbols[next++];
      if (symbol.is_declared() && (!module.is_library || symbol.declaration->is_saved)) {
        attempt([&] { check_declared(symbol); });
      }
    }
  }
  check_hooks();
  check_bodies();
}

void Declarations::check_declared(Symbol& symbol) {
  const Span span = symbol.declaration->binder.name.span;
  resolve(symbol, span);
  if (symbol.is_generic()) {
    return;
  }
  if (has_code(symbol)) {
    require(symbol, span);
  } else if (symbol.kind == Symbol::Kind::type) {
    defaults_.check_defaults(*symbol.type);
  }
}

void Declarations::check_tests() {
  for (Module& module : modules_.all()) {
    for (const Declaration& declaration : module.tree.declarations) {
      if (declaration.kind == Declaration::Kind::test && !module.is_library) {
        Routine& routine = add_routine(fmt::format("test \"{}\"", declaration.text), declaration.span);
        const Override<Scope> inside(scope_, {&module, &routine});
        routine.body = statements_.block(*declaration.body);
        checked_.tests.push_back({declaration.text, routine.index});
      }
    }
  }
  check_bodies();
  check_for_misnamed_hooks();
  warnings_.warn_of_unused();
}

std::optional<uint32_t> Declarations::prelude_address(std::string_view name) {
  const Node* variable = modules_.prelude().find(name)->value;
  return variable != nullptr ? std::optional(static_cast<uint32_t>(variable->value)) : std::nullopt;
}

Symbol& Declarations::resolve(Symbol& symbol, Span use) {
  if (symbol.state == Symbol::State::resolving) {
    fail(use, "`{}` is defined in terms of itself", symbol.name);
  }
  if (symbol.state == Symbol::State::waiting) {
    const Nesting nesting = nest(use);
    const Override<Scope> inside(scope_, {.module = symbol.module, .owner = &symbol});
    symbol.state = Symbol::State::resolving;
    const bool resolved = attempt([&] {
      if (symbol.is_generic()) {
        generics_.check_generic_names(symbol);
      } else if (has_code(symbol)) {
        resolve_signature(symbol);
      } else if (symbol.kind == Symbol::Kind::type) {
        written_types_.resolve_type(symbol);
      } else if (symbol.declaration->kind == Declaration::Kind::variable) {
        resolve_variable(symbol);
      } else {
        symbol.value = known_value(symbol.declaration->binder, "a constant");
      }
    });
    symbol.state = resolved ? Symbol::State::resolved : Symbol::State::broken;
  }
  if (symbol.state == Symbol::State::broken) {
    sources_.abandon();
  }
  return symbol;
}

const Node* Declarations::known_value(const Binder& binder, std::string_view what) {
  if (binder.value == nullptr) {
    fail(binder.name.span, "{} needs a value", what);
  }
  const Type* type = binder.type != nullptr ? written_types_.type_of(*binder.type) : nullptr;
  const Override<Routine*> before_running(scope_.routine, nullptr);
  const Node* known = expressions_.value(*binder.value, type);
  if (type != nullptr && !(type->is(Type::Kind::slice) && known->type->item == type->item)) {
    known = conversions_.coerce(known, type, binder.value->span);
  }
  if (!known->is_known()) {
    sources_.fail(binder.value->span, fmt::format("the value of {} must be known before the cart runs", what),
                  "use numbers, constants and operators here, or work it out in a function");
  }
  if (known->is_constant() && (type == types_.u8 || type == types_.i16)) {
    return build_.field(build_.data(type, Builder::bytes_of(*known, type), known->span), 0, type, known->span);
  }
  return known;
}

void Declarations::resolve_variable(Symbol& symbol) {
  const Binder& binder = symbol.declaration->binder;
  const Node* initial = binder.value != nullptr ? known_value(binder, "a global variable") : nullptr;
  const Type* type = binder.type != nullptr ? written_types_.type_of(*binder.type) : initial->type;
  const MappedVariable* mapped = symbol.module == &modules_.prelude() ? find_mapped_variable(symbol.name) : nullptr;
  const uint32_t address = mapped != nullptr ? mapped->address : image_.reserve(type->size, binder.name.span);
  if (initial != nullptr) {
    image_.write(address, Builder::bytes_of(*conversions_.coerce(initial, type, binder.value->span), type));
  } else if (type->has_defaults) {
    image_.write(address, defaults_.first_bytes_of(*type));
  }
  symbol.value = build_.make({.kind = Node::Kind::global,
                              .type = type,
                              .span = binder.name.span,
                              .value = static_cast<int32_t>(address),
                              .traits = {.writable = true, .changeable = true, .permanent = true}});
  if (symbol.declaration->is_saved) {
    declare_saved(symbol);
  }
}

// A save knows a variable by its name alone, so that moving it to another file loses no progress.
void Declarations::declare_saved(const Symbol& symbol) {
  const Span span = symbol.declaration->binder.name.span;
  const Type& type = *symbol.value->type;
  if (!type.savable) {
    sources_.fail(
        span, fmt::format("`{}` cannot be saved, because it holds a `str`, a slice, a function or a task", symbol.name),
        "save text in a buffer such as `string[12]`, and a choice as an enum");
  }
  saved_weight_ += type.weight;
  if (saved_weight_ > max_saved_weight) {
    fail(span, "the types of a cart's save variables have at most {} fields and enum members in all", max_saved_weight);
  }
  if (const auto [entry, added] = saved_names_.emplace(symbol.name, &symbol); !added) {
    fail(span, "`{}` already has a save variable named `{}`", sources_.path(entry->second->module->file), symbol.name);
  }
  checked_.save_variables.push_back(
      {std::string(symbol.name), static_cast<uint32_t>(symbol.value->value), shape_of(type)});
}

void Declarations::resolve_signature(Symbol& symbol) {
  const Declaration& declaration = *symbol.declaration;
  if (declaration.members.size() > max_parameters) {
    fail(declaration.members[max_parameters].name.span, "a function has at most {} parameters", max_parameters);
  }
  std::vector<Passing> parameters;
  for (const Binder& parameter : declaration.members) {
    if (parameter.value != nullptr && parameter.type != nullptr && parameter.type->by_reference) {
      fail(parameter.value->span, "a `ref` parameter names a variable of the caller's, so it cannot have a default");
    }
    const Node* fallback = parameter.value != nullptr ? known_value(parameter, "a default argument") : nullptr;
    const Passing passing =
        parameter.type != nullptr ? written_types_.passing_of(parameter.type, true) : Passing{fallback->type};
    const Type* closure = symbol.closures.empty() ? nullptr : symbol.closures[parameters.size()];
    parameters.push_back(closure != nullptr ? Passing{closure} : passing);
    symbol.defaults.push_back(fallback != nullptr ? conversions_.coerce(fallback, passing.type, parameter.value->span)
                                                  : nullptr);
  }
  symbol.type = types_.function(parameters, written_types_.passing_of(declaration.binder.type, true));
}

Routine& Declarations::add_routine(std::string name, Span span) {
  // Files in different folders may share a name, and the assembler needs to tell their functions apart.
  if (const int earlier = routine_names_[name]++; earlier > 0) {
    name += fmt::format("#{}", earlier + 1);
  }
  const auto index = static_cast<uint32_t>(checked_.routines.size());
  return checked_.routines.emplace_back(Routine{.name = std::move(name),
                                                .span = span,
                                                .index = index,
                                                .result = {types_.nothing},
                                                .body = build_.block({}, span)});
}

Routine& Declarations::add_routine_for(Symbol& symbol) {
  const std::string& prefix = symbol.module->prefix;
  symbol.routine = &add_routine(prefix + std::string(symbol.name), symbol.declaration->binder.name.span);
  if (!symbol.is_declared()) {
    symbol.name = std::string_view(symbol.routine->name).substr(prefix.size());
  }
  return *symbol.routine;
}

Routine& Declarations::require(Symbol& symbol, Span use) {
  if (symbol.routine == nullptr) {
    resolve(symbol, use);
    if (symbol.generic != nullptr) {
      symbol.origin =
          generics_.origin_for({symbol.name, use});  // an earlier call may have needed no more than its signature
    }
    const Type* header = symbol.kind == Symbol::Kind::task ? tasks_.task_header(symbol) : nullptr;
    Routine& routine = add_routine_for(symbol);
    routine.task_header = header;
    routine.result = symbol.type->result;
    // Instances go first, so that a generic that asks for ever more of them soon meets the limit on their depth.
    symbol.generic != nullptr ? unchecked_.push_front(&symbol) : unchecked_.push_back(&symbol);
  }
  return *symbol.routine;
}

void Declarations::check_bodies() {
  while (!unchecked_.empty()) {
    Symbol& symbol = *unchecked_.front();
    unchecked_.pop_front();
    const size_t errors = sources_.error_count();
    attempt([&] { check_body(symbol); });
    if (symbol.generic != nullptr && sources_.error_count() > errors) {
      symbol.state = Symbol::State::broken;
    }
  }
  if (listener_ != nullptr) {
    listener_->finished();
  }
}

void Declarations::check_body(const Symbol& symbol) {
  const Override<Scope> inside(scope_, {symbol.module, symbol.routine, &symbol});
  const Declaration& declaration = *symbol.declaration;
  for (size_t position = 0; position < declaration.members.size(); ++position) {
    const Binding& parameter = bind_parameter(declaration.members[position].name, symbol.type->parameters[position],
                                              (symbol.lasting >> position & 1) != 0);
    warnings_.watch_parameter(parameter, symbol);
  }
  check_statements(*declaration.body, symbol.name);
}

const Binding& Declarations::bind_parameter(Word name, Passing passing, bool lasts) {
  const auto [type, by_reference] = passing;
  // A task has its own copy of an aggregate; a function has the address of one that cannot change.
  const bool by_address = by_reference || (type->is_aggregate() && !scope_.routine->is_task());
  const bool writable = by_reference || !type->is_aggregate();
  const bool is_slice = type->is(Type::Kind::slice);
  const Node::Traits traits{.writable = writable,
                            .changeable = writable,
                            .fleeting = type->borrows && !by_reference && (is_slice || !lasts),
                            .items_last = is_slice && lasts};
  Local* local = scope_.routine->parameters.emplace_back(build_.new_local(by_address ? types_.integer : type));
  const Node* place = build_.local(local, name.span, traits);
  return names_.bind(name, by_address ? build_.pointee(place, type, traits) : place,
                     writable ? Fixed::no : Fixed::parameter);
}

void Declarations::check_statements(const Statement& body, std::string_view name) {
  Routine& routine = *scope_.routine;
  const size_t errors = sources_.error_count();
  routine.body = statements_.block(body);
  if (routine.result.type == nullptr) {
    routine.result.type = types_.nothing;
  }
  if (routine.result.type != types_.nothing && sources_.error_count() == errors && can_finish(*routine.body)) {
    fail(body.span, "`{}` can get here without returning its `{}`", name, routine.result.type->name);
  }
}

void Declarations::check_hooks() {
  for (const std::string_view name : {hook::init, hook::update, hook::draw, hook::autoplay, hook::reloaded,
                                      hook::configure, hook::check_map, hook::draw_map_screen}) {
    Symbol* symbol = modules_.main().find(name);
    if (symbol == nullptr || (symbol->routine == nullptr && !symbol->is_generic())) {
      continue;
    }
    symbol->is_named = true;
    const Type* result = name == hook::autoplay ? types_.integer : types_.nothing;
    if (symbol->kind == Symbol::Kind::task || symbol->type != types_.function({}, {result})) {
      sources_.report(symbol->declaration->binder.name.span,
                      fmt::format("the console calls `{0}`, so it must be `fn {0}(){1}`", name,
                                  result == types_.integer ? " -> int" : ""));
    }
  }
}

// A cart whose `update` is misspelt would run, and do nothing.
void Declarations::check_for_misnamed_hooks() {
  const Module& main = modules_.main();
  std::vector<std::string_view> absent;
  for (const std::string_view name : {hook::init, hook::update, hook::draw}) {
    if (main.find(name) == nullptr) {
      absent.push_back(name);
    }
  }
  // After an error, code that names a function may have been passed over.
  if (sources_.error_count() > 0) {
    return;
  }
  for (const Symbol& symbol : main.symbols) {
    if (symbol.kind != Symbol::Kind::function || symbol.is_named || !symbol.is_declared() ||
        symbol.type != types_.function({}, {types_.nothing})) {
      continue;
    }
    const bool is_entry = absent.size() == 3 && (symbol.name == "main" || symbol.name == "TIC");
    const std::string guess = did_you_mean(symbol.name == "_update60" ? "_update" : symbol.name, absent);
    if (is_entry || !guess.empty()) {
      sources_.report(symbol.routine->span,
                      fmt::format("nothing calls `{}`; the console calls `init`, `update` and `draw`", symbol.name),
                      guess);
    }
  }
}

}  // namespace mote::lang
