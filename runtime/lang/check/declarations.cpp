// The checker's rules for what is declared at the top of a file, and the order in which it all gets checked.
#include <algorithm>

#include "core/system_call.hpp"
#include "lang/check/checker.hpp"

namespace mote::lang {
namespace {

constexpr uint64_t max_saved_weight = 100'000;

bool has_code(const Symbol& symbol) {
  return symbol.kind == Symbol::Kind::function || symbol.kind == Symbol::Kind::task;
}

}  // namespace

Checker::Checker(Sources& sources, Modules& modules, Image& image, Index* index)
    : sources_(sources), modules_(modules), image_(image), index_(index), build_(sources, types_, image) {
  declare_types();
  declare_builtins();
}

void Checker::check_program() {
  for (Module& module : modules_.all()) {
    for (Symbol& symbol : module.symbols) {
      if (symbol.declaration != nullptr && (!module.is_library || symbol.declaration->is_saved)) {
        const Span span = symbol.declaration->binder.name.span;
        attempt([&] { has_code(symbol) ? void(require(symbol, span)) : void(resolve(symbol, span)); });
      }
    }
  }
  check_hooks();
  check_bodies();
}

void Checker::check_tests() {
  for (Module& module : modules_.all()) {
    for (const Declaration& declaration : module.tree.declarations) {
      if (declaration.kind == Declaration::Kind::test && !module.is_library) {
        Routine& routine = add_routine(fmt::format("test \"{}\"", declaration.text), declaration.span);
        const Override<Scope> inside(scope_, {&module, &routine});
        routine.body = block(*declaration.body);
        checked_.tests.push_back({declaration.text, routine.index});
      }
    }
  }
  check_bodies();
  check_for_misnamed_hooks();
}

std::optional<uint32_t> Checker::prelude_address(std::string_view name) {
  const Node* variable = modules_.prelude().find(name)->value;
  return variable != nullptr ? std::optional(static_cast<uint32_t>(variable->value)) : std::nullopt;
}

Symbol& Checker::resolve(Symbol& symbol, Span use) {
  if (symbol.state == Symbol::State::resolving) {
    fail(use, "`{}` is defined in terms of itself", symbol.name);
  }
  if (symbol.state == Symbol::State::waiting) {
    const Nesting nesting = nest(use);
    const Override<Scope> inside(scope_, {symbol.module});
    symbol.state = Symbol::State::resolving;
    const bool resolved = attempt([&] {
      if (has_code(symbol)) {
        resolve_signature(symbol);
      } else if (symbol.kind == Symbol::Kind::type) {
        resolve_type(symbol);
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

// An array literal given as a slice stays an array here, so that `const SPEEDS: [fix] = [1, 2]` has a known length.
const Node* Checker::known_value(const Binder& binder, std::string_view what) {
  if (binder.value == nullptr) {
    fail(binder.name.span, "{} needs a value", what);
  }
  const Type* type = binder.type != nullptr ? type_of(*binder.type) : nullptr;
  const Override<Routine*> before_running(scope_.routine, nullptr);
  const Node* known = value(*binder.value, type);
  if (type != nullptr && !(type->is(Type::Kind::slice) && known->type->item == type->item)) {
    known = coerce(known, type, binder.value->span);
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

void Checker::resolve_variable(Symbol& symbol) {
  const Binder& binder = symbol.declaration->binder;
  const Node* initial = binder.value != nullptr ? known_value(binder, "a global variable") : nullptr;
  const Type* type = binder.type != nullptr ? type_of(*binder.type) : initial->type;
  const MappedVariable* mapped = symbol.module == &modules_.prelude() ? find_mapped_variable(symbol.name) : nullptr;
  const uint32_t address = mapped != nullptr ? mapped->address : image_.reserve(type->size, binder.name.span);
  if (initial != nullptr) {
    image_.write(address, Builder::bytes_of(*coerce(initial, type, binder.value->span), type));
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
void Checker::declare_saved(const Symbol& symbol) {
  const Span span = symbol.declaration->binder.name.span;
  const Type& type = *symbol.value->type;
  if (!type.savable) {
    sources_.fail(span,
                  fmt::format("`{}` cannot be saved, because it holds a `str`, a slice or a function", symbol.name),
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

void Checker::resolve_signature(Symbol& symbol) {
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
    const Passing passing = parameter.type != nullptr ? passing_of(parameter.type, true) : Passing{fallback->type};
    parameters.push_back(passing);
    symbol.defaults.push_back(fallback != nullptr ? coerce(fallback, passing.type, parameter.value->span) : nullptr);
  }
  symbol.type = types_.function(parameters, passing_of(declaration.binder.type, true));
}

Routine& Checker::add_routine(std::string name, Span span) {
  // Files in different folders may share a name, and the assembler needs to tell their functions apart.
  if (const int earlier = routine_names_[name]++; earlier > 0) {
    name += fmt::format("#{}", earlier + 1);
  }
  const auto index = static_cast<uint32_t>(checked_.routines.size());
  return checked_.routines.emplace_back(
      Routine{.name = std::move(name), .span = span, .index = index, .result = {types_.nothing}});
}

Routine& Checker::require(Symbol& symbol, Span use) {
  if (symbol.routine == nullptr) {
    resolve(symbol, use);
    const Type* header = symbol.kind == Symbol::Kind::task ? task_header(symbol) : nullptr;
    symbol.routine =
        &add_routine(symbol.module->prefix + std::string(symbol.name), symbol.declaration->binder.name.span);
    symbol.routine->task_header = header;
    symbol.routine->result = symbol.type->result;
    unchecked_.push_back(&symbol);
  }
  return *symbol.routine;
}

void Checker::check_bodies() {
  for (; !unchecked_.empty(); unchecked_.pop_front()) {
    const Symbol& symbol = *unchecked_.front();
    attempt([&] { check_body(*symbol.routine, symbol); });
  }
}

void Checker::check_body(Routine& routine, const Symbol& symbol) {
  const Override<Scope> inside(scope_, {symbol.module, &routine});
  const Declaration& declaration = *symbol.declaration;
  for (size_t position = 0; position < declaration.members.size(); ++position) {
    const Word name = declaration.members[position].name;
    const auto [type, by_reference] = symbol.type->parameters[position];
    // A task has its own copy of an aggregate; a function has the address of one that cannot change.
    const bool by_address = by_reference || (type->is_aggregate() && !routine.is_task());
    const bool writable = by_reference || !type->is_aggregate();
    const Node::Traits traits{.writable = writable, .changeable = writable, .fleeting = type->borrows && !by_reference};
    Local* local = routine.parameters.emplace_back(build_.new_local(by_address ? types_.integer : type));
    const Node* place = build_.local(local, name.span, traits);
    bind(name, by_address ? build_.pointee(place, type, traits) : place,
         writable ? "" : "it is a copy of the caller's; declare it `ref` to change theirs");
  }
  const size_t errors = sources_.error_count();
  routine.body = block(*declaration.body);
  if (routine.result.type != types_.nothing && sources_.error_count() == errors && can_finish(*routine.body)) {
    fail(declaration.body->span, "`{}` can get here without returning its `{}`", symbol.name,
         routine.result.type->name);
  }
}

void Checker::check_hooks() {
  for (const std::string_view name : {hook::init, hook::update, hook::draw, hook::autoplay, hook::reloaded,
                                      hook::configure, hook::check_map, hook::draw_map_screen}) {
    const Symbol* symbol = modules_.main().find(name);
    if (symbol == nullptr || symbol->routine == nullptr) {
      continue;
    }
    const Type* result = name == hook::autoplay ? types_.integer : types_.nothing;
    if (symbol->kind == Symbol::Kind::task || symbol->type != types_.function({}, {result})) {
      sources_.report(symbol->routine->span, fmt::format("the console calls `{0}`, so it must be `fn {0}(){1}`", name,
                                                         result == types_.integer ? " -> int" : ""));
    }
  }
}

// A cart whose `update` is misspelt would run, and do nothing.
void Checker::check_for_misnamed_hooks() {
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
    if (symbol.kind != Symbol::Kind::function || symbol.is_named ||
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
