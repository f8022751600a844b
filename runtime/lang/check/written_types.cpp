// The checker's rules for types as they are written, and for the declarations of structs and enums.
#include "lang/check/checker.hpp"

namespace mote::lang {

void Checker::declare_types() {
  Module& prelude = modules_.prelude();
  for (const Type* type :
       {types_.integer, types_.fix, types_.boolean, types_.u8, types_.i16, types_.coord, types_.str}) {
    prelude.names[type->name] = &prelude.symbols.emplace_back(
        Symbol{.kind = Symbol::Kind::type, .name = type->name, .state = Symbol::State::resolved, .type = type});
  }
  for (Module& module : modules_.all()) {
    for (Symbol& symbol : module.symbols) {
      if (symbol.kind == Symbol::Kind::type && symbol.type == nullptr) {
        const bool is_record = symbol.declaration->kind == Declaration::Kind::record;
        symbol.declared = types_.declare(is_record ? Type::Kind::record : Type::Kind::enumeration, symbol.name);
        symbol.declared->symbol = &symbol;
        symbol.type = symbol.declared;
      }
    }
  }
}

void Checker::resolve_type(Symbol& symbol) {
  const Declaration& declaration = *symbol.declaration;
  Type& type = *symbol.declared;
  if (declaration.members.empty()) {
    fail(declaration.binder.name.span, "`{}` is empty", symbol.name);
  }
  for (const Binder& member : declaration.members) {
    const bool added = member.type != nullptr ? type.add_field(member.name.text, type_of(*member.type))
                                              : type.add_member(member.name.text);
    if (!added) {
      fail(member.name.span, "`{}` has `{}` twice", symbol.name, member.name.text);
    }
  }
}

const Type* Checker::lay_out(const Type* type, Span use) {
  if (type->symbol != nullptr) {
    if (type->symbol->state == Symbol::State::resolving) {
      sources_.fail(use, fmt::format("`{}` would contain itself", type->name),
                    "keep them in an array, and link them by index");
    }
    resolve(*type->symbol, use);
  }
  if (type->size > max_ram) {
    fail(use, "`{}` is larger than all of RAM, which is 1 MiB", type->name);
  }
  if (type->depth > max_type_depth) {
    fail(use, "types nest more than {} levels deep here", max_type_depth);
  }
  return type;
}

const Type* Checker::type_of(const TypeSyntax& syntax, bool laid_out) {
  if (syntax.by_reference) {
    sources_.fail(syntax.span, "a reference cannot be stored: only a parameter or a result can be `ref`",
                  "store an index instead; for a local reference write `ref name = place`");
  }
  const Type* type = passing_of(&syntax, false).type;
  return laid_out ? lay_out(type, syntax.span) : type;
}

Passing Checker::passing_of(const TypeSyntax* syntax, bool laid_out) {
  if (syntax == nullptr) {
    return {types_.nothing};
  }
  const Nesting nesting = nest(syntax->span);
  Passing passing{.by_reference = syntax->by_reference};
  switch (syntax->kind) {
    case TypeSyntax::Kind::named: passing.type = named_type(*syntax->expression); break;
    case TypeSyntax::Kind::array: passing.type = array_type(*syntax); break;
    case TypeSyntax::Kind::list: {
      const Type* item = type_of(*syntax->item);
      passing.type = types_.list(item, capacity(*syntax->expression));
      break;
    }
    case TypeSyntax::Kind::buffer: passing.type = types_.buffer(capacity(*syntax->expression)); break;
    case TypeSyntax::Kind::slice: passing = {types_.slice(type_of(*syntax->item, false), syntax->by_reference)}; break;
    case TypeSyntax::Kind::function: passing.type = function_type(*syntax);
  }
  if (laid_out) {
    lay_out(passing.type, syntax->span);
    if (!passing.by_reference && (passing.type == types_.u8 || passing.type == types_.i16)) {
      fail(syntax->span, "`{}` is only for storing: pass and return `int`", passing.type->name);
    }
  }
  return passing;
}

const Type* Checker::function_type(const TypeSyntax& syntax) {
  std::vector<Passing> parameters;
  for (const TypeSyntax* parameter : syntax.parameters) {
    if (parameters.size() == max_parameters) {
      fail(parameter->span, "a function has at most {} parameters", max_parameters);
    }
    parameters.push_back(passing_of(parameter, false));
  }
  return types_.function(parameters, passing_of(syntax.item, false));
}

const Type* Checker::array_type(const TypeSyntax& syntax) {
  const Type* item = type_of(*syntax.item);
  const Type* key = type_named_by(*syntax.expression);
  if (key != nullptr && key->is(Type::Kind::enumeration)) {
    return types_.array(item, key->length, key);
  }
  return types_.array(item, capacity(*syntax.expression));
}

uint32_t Checker::capacity(const Expression& expression) {
  const Node* count = convert(expression, types_.integer);
  if (!count->is_constant()) {
    sources_.fail(expression.span, "a size must be a constant", "for a count that changes, use `list[Item; 32]`");
  }
  if (count->value < 1) {
    fail(expression.span, "a size must be 1 or more, not {}", count->value);
  }
  return static_cast<uint32_t>(count->value);
}

const Type* Checker::named_type(const Expression& path) {
  // A local variable does not hide a type.
  const Symbol* symbol = path.kind == Expression::Kind::name ? lookup(path.word) : symbol_named_by(path);
  if (symbol == nullptr) {
    modules_.fail_unknown(*scope_.module, path.first != nullptr ? path.first->word : path.word, {});
  }
  if (symbol->kind != Symbol::Kind::type) {
    fail(path.span, "`{}` is not a type", symbol->name);
  }
  return symbol->type;
}

const Type* Checker::type_named_by(const Expression& expression) {
  const Symbol* symbol = symbol_named_by(expression);
  return symbol != nullptr && symbol->kind == Symbol::Kind::type ? lay_out(symbol->type, expression.span) : nullptr;
}

}  // namespace mote::lang
