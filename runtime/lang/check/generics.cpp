#include "lang/check/generics.hpp"

#include <algorithm>

#include "lang/check/arguments.hpp"
#include "lang/check/declarations.hpp"
#include "lang/check/expressions.hpp"
#include "lang/check/names.hpp"
#include "lang/check/written_types.hpp"

namespace mote::lang {

namespace {

constexpr int max_instance_depth = 32;
constexpr size_t max_instances = 20'000;

}  // namespace

void Generics::check_generic_names(const Symbol& generic) {
  const std::vector<Binder>& names = generic.declaration->generics;
  if (names.size() > max_parameters) {
    fail(names[max_parameters].name.span, "a generic has at most {} types and sizes", max_parameters);
  }
  for (auto name = names.begin(); name != names.end(); ++name) {
    if (std::any_of(names.begin(), name, [&](const Binder& other) { return other.name.text == name->name.text; })) {
      fail(name->name.span, "`{}` has `{}` twice", generic.name, name->name.text);
    }
  }
}

Symbol* Generics::argument_for(const Binder& name, const Type* type, int32_t size) {
  // No variable of a closure's type could start at zero, so a name stands for the function type in its place.
  type = type != nullptr && type->is(Type::Form::closure) ? type->signature : type;
  const auto [entry, added] = arguments_.try_emplace({&name, type, size});
  if (added) {
    entry->second = {.kind = type != nullptr ? Symbol::Kind::type : Symbol::Kind::value,
                     .name = name.name.text,
                     .state = Symbol::State::resolved,
                     .value = type != nullptr ? nullptr : build_.integer(size, name.name.span),
                     .type = type,
                     .origin = name.name};
  }
  return &entry->second;
}

// The same, for what an argument of another instance stands for.
Symbol* Generics::renamed_argument(const Binder& name, const Symbol& argument) {
  return argument_for(name, argument.type, argument.value != nullptr ? argument.value->value : 0);
}

Symbol* Generics::written_argument(const Binder& name, const TypeSyntax& syntax) {
  bool is_size = syntax.kind == TypeSyntax::Kind::size;
  if (syntax.kind == TypeSyntax::Kind::named) {
    const Symbol* symbol = names_.symbol_named_by(*syntax.expression);
    const Binding* local = scope_.bindings.find(syntax.expression->word.text);
    // Of two names with a dot between, only a file's can lead to a type. Others are such as `Kind.len`.
    const bool is_part = syntax.expression->kind == Expression::Kind::member &&
                         names_.symbol_named_by(*syntax.expression->first) != nullptr;
    is_size = symbol != nullptr ? symbol->kind == Symbol::Kind::value
                                : is_part || (local != nullptr && local->node != nullptr && local->node->is_constant());
  }
  return is_size ? argument_for(name, nullptr, static_cast<int32_t>(written_types_.capacity(*syntax.expression)))
                 : argument_for(name, written_types_.type_of(syntax, false));
}

const Type* Generics::instance_type(const TypeSyntax& syntax) {
  const Expression& path = *syntax.expression;
  Symbol* generic = path.kind == Expression::Kind::name ? modules_.prelude().find_public(path.word.text) : nullptr;
  const Symbol* nearest = generic != nullptr ? modules_.lookup(*scope_.module, path.word) : nullptr;
  const bool is_hidden = nearest != nullptr && generic->kind == Symbol::Kind::type &&
                         (nearest->kind != Symbol::Kind::type || !nearest->is_generic());
  generic = is_hidden ? names_.use(path.word, generic) : &written_types_.type_symbol(path);
  if (!generic->is_generic()) {
    sources_.fail(syntax.span, fmt::format("`{}` is not generic, so it takes nothing in brackets", generic->name),
                  fmt::format("an array is written `[{}; 10]`", generic->name));
  }
  const std::vector<Binder>& names = generic->declaration->generics;
  if (syntax.parameters.size() > names.size()) {
    fail(syntax.parameters[names.size()]->span, "this is one too many for `{}`", heading(*generic));
  }
  std::vector<Symbol*> given(names.size());
  for (size_t position = 0; position < syntax.parameters.size(); ++position) {
    given[position] = written_argument(names[position], *syntax.parameters[position]);
  }
  return instantiate(*generic, std::move(given), syntax.span).type;
}

const Type* Generics::with_defaults(Symbol& symbol, const Type* wanted, Span span) {
  if (!symbol.is_generic()) {
    return symbol.type;
  }
  if (wanted != nullptr && wanted->symbol != nullptr && wanted->symbol->generic == &symbol) {
    return wanted;
  }
  return instantiate(symbol, std::vector<Symbol*>(symbol.declaration->generics.size()), span).type;
}

const Type* Generics::prelude_type(std::string_view name, const Type* argument, Span span) {
  Symbol& generic = *modules_.prelude().find(name);
  return instantiate(generic, {argument_for(generic.declaration->generics[0], argument)}, span).type;
}

const Type* Generics::optional_of(const Type* type, Span span) {
  return written_types_.lay_out(prelude_type("Optional", type, span), span);
}

std::string Generics::heading(const Symbol& generic) {
  const Declaration& declaration = *generic.declaration;
  return expressions_.quoted(declaration.binder.name.span.through(declaration.generics_span));
}

Symbol& Generics::instantiate(Symbol& generic, std::vector<Symbol*> given, Span use) {
  declarations_.resolve(generic, use);
  Symbol instance{.generic = &generic, .arguments = std::move(given)};
  for (size_t position = 0; position < instance.arguments.size(); ++position) {
    const Binder& name = generic.declaration->generics[position];
    if (instance.arguments[position] != nullptr) {
      continue;
    }
    if (name.type == nullptr && generic.module == &modules_.prelude() && generic.kind == Symbol::Kind::type &&
        name.name.text == "N") {
      sources_.fail(use, fmt::format("a {} needs a capacity", generic.name),
                    generic.name == "pool" ? "write `pool[Monster; 64]`" : "write `table[int, int; 64]`");
    }
    if (name.type == nullptr) {
      sources_.fail(use, fmt::format("nothing here says what `{}` is in `{}`", name.name.text, heading(generic)),
                    generic.kind == Symbol::Kind::type ? "give it in the brackets"
                                                       : "pass a value whose type is known, or give the result a type");
    }
    const Symbol earlier{.arguments = instance.arguments};
    const Override<Scope> inside(scope_, {.module = generic.module, .owner = &earlier});
    instance.arguments[position] = written_argument(name, *name.type);
  }
  return find_or_add(std::move(instance), use);
}

Symbol& Generics::specialise(Symbol& function, std::vector<const Type*> closures, uint32_t lasting_views, Span use) {
  return find_or_add({.generic = function.generic != nullptr ? function.generic : &function,
                      .arguments = function.arguments,
                      .closures = std::move(closures),
                      .lasting = lasting_views},
                     use);
}

Word Generics::origin_for(Word use) const {
  return scope_.owner != nullptr && scope_.owner->depth > 0 ? scope_.owner->origin : use;
}

Symbol& Generics::find_or_add(Symbol instance, Span use) {
  const Symbol& generic = *instance.generic;
  Key key{&generic, instance.arguments, instance.closures, instance.lasting};
  if (const auto found = instances_.find(key); found != instances_.end()) {
    return *found->second;
  }
  instance.origin = origin_for({generic.name, use});
  instance.depth = scope_.owner != nullptr ? scope_.owner->depth + 1 : 1;
  if (instance.depth > max_instance_depth || instances_.size() == max_instances) {
    const Override<Scope> outside(scope_, {scope_.module});
    sources_.refuse(
        instance.origin.span,
        instance.depth > max_instance_depth
            ? fmt::format("`{}` needs instances of generics more than {} levels deep", generic.name, max_instance_depth)
            : fmt::format("a cart has at most {} instances of generics", max_instances),
        "a generic that uses itself with a new type or closure each time never comes to an end");
  }
  instance.kind = generic.kind;
  instance.name = instance_names_.emplace_back(shortened_name(instance_name(instance)));
  instance.module = generic.module;
  instance.declaration = generic.declaration;
  const bool is_type = generic.kind == Symbol::Kind::type;
  Symbol& added = (is_type ? type_instances_ : generic.module->symbols).emplace_back(std::move(instance));
  if (is_type) {
    written_types_.declare_type(added);
  }
  instances_.emplace(std::move(key), &added);
  return added;
}

std::string Generics::instance_name(const Symbol& instance) {
  if (instance.generic == modules_.prelude().find("Optional")) {
    return instance.arguments[0]->type->name + "?";
  }
  std::string list;
  bool after_type = false;
  for (const Symbol* argument : instance.arguments) {
    const bool is_type = argument->type != nullptr;
    list += list.empty() ? "" : after_type && !is_type ? "; " : ", ";
    list += is_type ? argument->type->name : std::to_string(argument->value->value);
    after_type = is_type;
  }
  for (const Type* closure : instance.closures) {
    if (closure != nullptr) {
      list += (list.empty() ? "" : ", ") + closure->routine->name;
    }
  }
  return fmt::format("{}[{}]", instance.generic->name, list);
}

const Node* Generics::prelude_call(std::string_view name, const Nodes& passed, Span span, const Type* owner) {
  Symbol* function = modules_.prelude().find(name);
  if (owner != nullptr) {
    std::vector<Symbol*> given;
    for (const Symbol* argument : owner->symbol->arguments) {
      given.push_back(renamed_argument(function->declaration->generics[given.size()], *argument));
    }
    function = &instantiate(*function, std::move(given), span);
  }
  return build_.call(declarations_.require(*function, span), passed, span);
}

}  // namespace mote::lang
