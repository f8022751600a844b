#include "lang/check/written_types.hpp"

#include <algorithm>
#include <array>

#include "lang/check/conversions.hpp"
#include "lang/check/declarations.hpp"
#include "lang/check/expressions.hpp"
#include "lang/check/generics.hpp"
#include "lang/check/names.hpp"

namespace mote::lang {

namespace {

constexpr uint32_t max_type_depth = 32;

Type::Form form_in_prelude(std::string_view name) {
  using Form = Type::Form;
  constexpr auto forms = std::to_array<std::pair<std::string_view, Form>>({{"Optional", Form::optional},
                                                                           {"pool", Form::pool},
                                                                           {"table", Form::table},
                                                                           {"TableEntry", Form::entry},
                                                                           {"handle", Form::handle},
                                                                           {"TaskHandle", Form::task}});
  const auto* found = std::find_if(forms.begin(), forms.end(), [&](const auto& form) { return form.first == name; });
  return found != forms.end() ? found->second : Form::plain;
}

}  // namespace

void WrittenTypes::declare_types() {
  Module& prelude = modules_.prelude();
  for (const Type* type :
       {types_.integer, types_.fix, types_.boolean, types_.u8, types_.i16, types_.coord, types_.str}) {
    prelude.names[type->name] = &prelude.symbols.emplace_back(
        Symbol{.kind = Symbol::Kind::type, .name = type->name, .state = Symbol::State::resolved, .type = type});
  }
  for (Module& module : modules_.all()) {
    for (Symbol& symbol : module.symbols) {
      if (symbol.kind == Symbol::Kind::type && symbol.type == nullptr) {
        declare_type(symbol);
      }
    }
  }
}

void WrittenTypes::declare_type(Symbol& symbol) {
  const Declaration& declaration = *symbol.declaration;
  const bool has_payloads = std::any_of(declaration.members.begin(), declaration.members.end(),
                                        [](const Binder& member) { return member.payload != nullptr; });
  const bool is_record = has_payloads || declaration.kind == Declaration::Kind::record;
  Type& type = *types_.declare(is_record ? Type::Kind::record : Type::Kind::enumeration, symbol.name);
  type.symbol = &symbol;
  type.form = has_payloads                           ? Type::Form::variant
              : symbol.module == &modules_.prelude() ? form_in_prelude(declaration.binder.name.text)
                                                     : Type::Form::plain;
  if (type.is(Type::Form::task)) {
    type.name = "task";
    type.savable = false;
  }
  symbol.type = symbol.declared = &type;
}

void WrittenTypes::resolve_type(Symbol& symbol) {
  const Declaration& declaration = *symbol.declaration;
  Type& type = *symbol.declared;
  if (declaration.members.empty()) {
    fail(declaration.binder.name.span, "`{}` is empty", symbol.name);
  }
  Type& named = type.is(Type::Form::variant) ? *types_.declare(Type::Kind::enumeration, type.name) : type;
  named.symbol = &symbol;
  for (const Binder& member : declaration.members) {
    const bool added = member.type != nullptr ? type.add_field(member.name.text, type_of(*member.type))
                                              : named.add_member(member.name.text);
    if (!added) {
      fail(member.name.span, "`{}` has `{}` twice", symbol.name, member.name.text);
    }
    type.has_defaults = type.has_defaults || member.value != nullptr;
  }
  if (type.is(Type::Form::variant)) {
    type.add_field(tag_field, &named);
    add_payloads(symbol);
  }
  if (type.is(Type::Form::variant) || type.is(Type::Form::optional)) {
    type.has_defaults = false;
  }
  if (type.is(Type::Form::entry) && !type.fields[0].type->comparable) {
    fail(symbol.origin.span, "`{}` cannot be the key of a table, because it holds a slice", type.fields[0].type->name);
  }
}

void WrittenTypes::add_payloads(Symbol& enumeration) {
  for (const Binder& member : enumeration.declaration->members) {
    if (member.payload != nullptr) {
      Symbol& payload = payloads_.emplace_back(Symbol{.kind = Symbol::Kind::type,
                                                      .name = member.name.text,
                                                      .module = enumeration.module,
                                                      .declaration = member.payload,
                                                      .arguments = enumeration.arguments,
                                                      .origin = enumeration.origin,
                                                      .depth = enumeration.depth});
      declare_type(payload);
      payload.declared->name = fmt::format(".{}", member.name.text);
      enumeration.declared->add_field(member.name.text, lay_out(payload.type, member.name.span));
    }
  }
}

const Type* WrittenTypes::lay_out(const Type* type, Span use) {
  if (type->symbol != nullptr) {
    if (type->symbol->state == Symbol::State::resolving) {
      sources_.fail(use, fmt::format("`{}` would contain itself", type->name),
                    "keep them in a pool and link them by handle, or in an array and link them by index");
    }
    declarations_.resolve(*type->symbol, use);
  }
  if (type->item != nullptr && type->item->is(Type::Form::closure)) {
    conversions_.refuse_to_keep(*type->item, use);
  }
  if (type->size > max_ram) {
    fail(use, "`{}` is larger than all of RAM, which is 1 MiB", type->name);
  }
  if (type->depth > max_type_depth) {
    fail(use, "types nest more than {} levels deep here", max_type_depth);
  }
  return type;
}

const Type* WrittenTypes::type_of(const TypeSyntax& syntax, bool laid_out) {
  if (syntax.by_reference) {
    sources_.fail(syntax.span, "a reference cannot be stored: only a parameter or a result can be `ref`",
                  "store an index or a handle instead; for a local reference write `ref name = place`");
  }
  const Type* type = written_type(syntax);
  return laid_out ? lay_out(type, syntax.span) : type;
}

Passing WrittenTypes::passing_of(const TypeSyntax* syntax, bool laid_out) {
  if (syntax == nullptr) {
    return {types_.nothing};
  }
  Passing passing{written_type(*syntax), syntax->by_reference && syntax->kind != TypeSyntax::Kind::slice};
  const bool is_small = !passing.by_reference && (passing.type == types_.u8 || passing.type == types_.i16);
  if (is_small && sources_.text(syntax->expression->span) != passing.type->name) {
    passing.type = types_.integer;  // a generic's `T` stands for it
  } else if (is_small && laid_out) {
    fail(syntax->span, "`{}` is only for storing: pass and return `int`", passing.type->name);
  }
  return {laid_out ? lay_out(passing.type, syntax->span) : passing.type, passing.by_reference};
}

const Type* WrittenTypes::written_type(const TypeSyntax& syntax) {
  using Kind = TypeSyntax::Kind;
  const Nesting nesting = nest(syntax.span);
  switch (syntax.kind) {
    case Kind::named: return generics_.with_defaults(type_symbol(*syntax.expression), nullptr, syntax.span);
    case Kind::generic: return generics_.instance_type(syntax);
    case Kind::array: return array_type(syntax);
    case Kind::list: {
      const Type* item = type_of(*syntax.item);
      return types_.list(item, capacity(*syntax.expression));
    }
    case Kind::buffer: return types_.buffer(capacity(*syntax.expression));
    case Kind::slice: return types_.slice(type_of(*syntax.item, false), syntax.by_reference);
    case Kind::function: return function_type(syntax);
    case Kind::optional: return generics_.prelude_type("Optional", type_of(*syntax.item, false), syntax.span);
    case Kind::task: return modules_.prelude().find("TaskHandle")->type;
    default: fail(syntax.span, "expected a type, found a size");
  }
}

const Type* WrittenTypes::function_type(const TypeSyntax& syntax) {
  std::vector<Passing> parameters;
  for (const TypeSyntax* parameter : syntax.parameters) {
    if (parameters.size() == max_parameters) {
      fail(parameter->span, "a function has at most {} parameters", max_parameters);
    }
    parameters.push_back(passing_of(parameter, false));
  }
  return types_.function(parameters, passing_of(syntax.item, false));
}

const Type* WrittenTypes::array_type(const TypeSyntax& syntax) {
  const Type* item = type_of(*syntax.item);
  const Type* key = type_named_by(*syntax.expression);
  if (key != nullptr && key->is(Type::Kind::enumeration)) {
    return types_.array(item, key->length, key);
  }
  return types_.array(item, capacity(*syntax.expression));
}

uint32_t WrittenTypes::capacity(const Expression& expression) {
  if (const Type* type = type_named_by(expression); type != nullptr && type->is(Type::Form::variant)) {
    sources_.fail(expression.span,
                  fmt::format("`{}` cannot index an array, because its members have payloads", type->name),
                  fmt::format("give the array `{}.len` items, and index it with `int(x)`", type->name));
  }
  const Node* count = expressions_.convert(expression, types_.integer);
  if (!count->is_constant()) {
    sources_.fail(expression.span, "a size must be a constant", "for a count that changes, use `list[Item; 32]`");
  }
  if (count->value < 1) {
    fail(expression.span, "a size must be 1 or more, not {}", count->value);
  }
  return static_cast<uint32_t>(count->value);
}

Symbol& WrittenTypes::type_symbol(const Expression& path) {
  Symbol* symbol = path.kind == Expression::Kind::name ? names_.lookup(path.word) : names_.symbol_named_by(path);
  if (symbol == nullptr) {
    modules_.fail_unknown(*scope_.module, path.first != nullptr ? path.first->word : path.word, {});
  }
  if (symbol->kind != Symbol::Kind::type) {
    fail(path.span, "`{}` is not a type", symbol->name);
  }
  return *symbol;
}

const Type* WrittenTypes::type_named_by(const Expression& expression, const Type* wanted) {
  Symbol* symbol = names_.symbol_named_by(expression);
  if (symbol == nullptr || symbol->kind != Symbol::Kind::type) {
    return nullptr;
  }
  return lay_out(generics_.with_defaults(*symbol, wanted, expression.span), expression.span);
}

}  // namespace mote::lang
