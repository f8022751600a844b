// The checker's rules for names, members and indexes, and the way in to every other kind of expression.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "lang/check/checker.hpp"

namespace mote::lang {

const Node* Checker::check(const Expression& expression, const Type* wanted) {
  using Kind = Expression::Kind;
  const Nesting nesting = nest(expression.span);
  if (index_ != nullptr) {
    approach_cursor(expression, wanted);
  }
  switch (expression.kind) {
    case Kind::integer:
    case Kind::fix: return number(expression, false);
    case Kind::boolean:
      return build_.constant(types_.boolean, static_cast<int32_t>(expression.number), expression.span);
    case Kind::string: return string_literal(expression);
    case Kind::name: return name(expression, wanted);
    case Kind::shorthand:
      if (wanted == nullptr || !wanted->is(Type::Kind::enumeration)) {
        sources_.fail(expression.span,
                      fmt::format("no enum is expected here, so `.{}` is unclear", expression.word.text),
                      fmt::format("name its enum, as in `Kind.{}`", expression.word.text));
      }
      return enum_member(wanted, expression.word, expression.span);
    case Kind::member: return member(expression);
    case Kind::index: return index(expression);
    case Kind::call: return call(expression);
    case Kind::unary: return unary(expression);
    case Kind::binary: return binary(expression);
    case Kind::choice: return choice(expression, wanted);
    case Kind::record: return record_literal(expression, wanted);
    case Kind::array: return array_literal(expression, wanted);
    case Kind::repeat: return repeat_literal(expression, wanted);
    default: fail(expression.span, "a range cannot stand here");
  }
}

const Node* Checker::value(const Expression& expression, const Type* wanted) {
  const Node* node = check(expression, wanted);
  if (node->type == types_.nothing) {
    fail(expression.span, "this gives no value");
  }
  return node;
}

const Node* Checker::convert(const Expression& expression, const Type* type) {
  return coerce(value(expression, type), type, expression.span);
}

// Insists that `place`, which `expression` gave, can be written.
const Node* Checker::changeable(const Node* place, const Expression& expression) {
  if (place->traits.writable) {
    if (place->is(Node::Kind::local)) {
      place->local->changed = true;
    }
    return place;
  }
  const Expression* root = &expression;
  while (root->kind == Expression::Kind::member || root->kind == Expression::Kind::index) {
    root = root->first;
  }
  const Binding* binding = root->kind == Expression::Kind::name ? scope_.bindings.find(root->word.text) : nullptr;
  const std::string_view reason = binding != nullptr && !binding->fixed_because.empty() ? binding->fixed_because
                                  : expression.word.text == "len"                ? "a length follows from the items"
                                  : place->is_known() || place->traits.permanent ? "it is a constant"
                                  : place->is_place()
                                      ? "it is in a `str` or a slice; a parameter `ref [Item]` can change its items"
                                      : "it is a value, not a variable";
  fail(expression.span, "`{}` cannot be changed: {}", sources_.text(expression.span), reason);
}

Symbol* Checker::lookup(Word name) {
  Symbol* symbol = modules_.lookup(*scope_.module, name);
  if (symbol != nullptr) {
    note(name, *symbol);
  }
  return symbol;
}

// The file that the expression stands for in front of a `.`, if any.
const Module* Checker::file_named_by(const Expression& owner) {
  const std::string_view name = owner.word.text;
  const Module* module = owner.kind == Expression::Kind::name ? modules_.imported(*scope_.module, name) : nullptr;
  if (module == nullptr || scope_.bindings.find(name) != nullptr) {
    return nullptr;
  }
  const Symbol* own = scope_.module->find(name);
  return own != nullptr && (own->kind == Symbol::Kind::value || own->kind == Symbol::Kind::type) ? nullptr : module;
}

// What `name` or `file.name` stands for; null for a local, an unknown name or any other expression.
Symbol* Checker::symbol_named_by(const Expression& expression) {
  if (expression.kind == Expression::Kind::name) {
    return scope_.bindings.find(expression.word.text) != nullptr ? nullptr : lookup(expression.word);
  }
  if (expression.kind != Expression::Kind::member || expression.first->kind != Expression::Kind::name) {
    return nullptr;
  }
  if (Symbol* symbol = in_query_ ? symbol_of_any_file(expression) : nullptr) {
    return symbol;
  }
  const Module* module = file_named_by(*expression.first);
  if (module == nullptr) {
    return nullptr;
  }
  const Word owner = expression.first->word;
  Symbol* symbol = module->find_public(expression.word.text);
  // `player.x` may instead be a field of a variable `player`, in player.mote or in another import.
  if (symbol == nullptr) {
    const Symbol* namesake = modules_.lookup(*scope_.module, owner);
    if (namesake == nullptr || (namesake->kind != Symbol::Kind::value && namesake->kind != Symbol::Kind::type)) {
      modules_.fail_unknown_member(*module, expression.word);
    }
  }
  if (symbol != nullptr) {
    note(owner, *module, owner.text);
    note(expression.word, *symbol);
  }
  return symbol;
}

const Node* Checker::name(const Expression& expression, const Type* wanted) {
  if (const Binding* binding = scope_.bindings.find(expression.word.text)) {
    note_local(expression.word, *binding);
    if (binding->node == nullptr) {
      sources_.abandon();
    }
    return build_.copy(binding->node, expression.span);
  }
  if (Symbol* symbol = symbol_named_by(expression)) {
    return symbol_value(*symbol, expression.span);
  }
  const std::string_view word = expression.word.text;
  if (wanted != nullptr && wanted->is(Type::Kind::enumeration) &&
      lay_out(wanted, expression.span)->find(word) != nullptr) {
    sources_.fail(expression.span, fmt::format("unknown name `{}`", word), fmt::format("write `.{}`", word));
  }
  std::vector<std::string_view> locals(scope_.bindings.all().size());
  std::transform(scope_.bindings.all().begin(), scope_.bindings.all().end(), locals.begin(),
                 [](const Binding& binding) { return binding.name; });
  modules_.fail_unknown(*scope_.module, expression.word, std::move(locals),
                        "every name needs a declaration, such as `var`, `const` or `fn`");
}

const Node* Checker::symbol_value(Symbol& symbol, Span span) {
  if (symbol.kind == Symbol::Kind::type) {
    fail(span, "`{}` is a type, not a value", symbol.name);
  }
  if (symbol.kind == Symbol::Kind::task) {
    sources_.fail(span, fmt::format("`{}` is a task, not a value", symbol.name),
                  fmt::format("write `start {}()`", symbol.name));
  }
  if (symbol.kind == Symbol::Kind::value) {
    return build_.copy(resolve(symbol, span).value, span);
  }
  if (symbol.kind == Symbol::Kind::builtin || symbol.declaration->body == nullptr) {
    sources_.fail(span, fmt::format("`{}` is one of the console's functions, so it can only be called", symbol.name),
                  "add `()`, or wrap it in a function of your own to pass it as a value");
  }
  symbol.is_named = true;
  const Routine& routine = require(symbol, span);
  return build_.constant(symbol.type, static_cast<int32_t>(routine.index) + 1, span);
}

std::string Checker::member_hint(const Type& type, std::string_view name) const {
  return sources_.takes_errors() ? did_you_mean(name, type.field_names()) : "";
}

const Node* Checker::enum_member(const Type* type, Word name, Span span) {
  const Field* member = lay_out(type, span)->find(name.text);
  note_member(name, *type);
  if (member == nullptr) {
    constexpr size_t most_listed = 12;
    std::string hint = member_hint(*type, name.text);
    if (hint.empty() && type->fields.size() <= most_listed) {
      hint = fmt::format("it has `.{}`", fmt::join(type->field_names(), "`, `."));
    }
    sources_.fail(name.span, fmt::format("`{}` has no member `{}`", type->name, name.text), hint);
  }
  return build_.constant(type, static_cast<int32_t>(member->offset), span);
}

const Node* Checker::member(const Expression& expression) {
  const Word name = expression.word;
  if (Symbol* symbol = symbol_named_by(expression)) {
    return symbol_value(*symbol, expression.span);
  }
  if (const Type* type = type_named_by(*expression.first); type != nullptr && type->is(Type::Kind::enumeration)) {
    return name.text == "len" && type->find("len") == nullptr ? build_.integer(type->length, expression.span)
                                                              : enum_member(type, name, expression.span);
  }
  return field_of(value(*expression.first), expression);
}

const Node* Checker::field_of(const Node* base, const Expression& member) {
  const Word name = member.word;
  const Type& type = *lay_out(base->type, member.span);
  note_member(name, type);
  if (type.item != nullptr) {
    return property(base, name, member.span);
  }
  const Field* field = type.is(Type::Kind::record) ? type.find(name.text) : nullptr;
  if (field == nullptr) {
    std::string hint = type.is(Type::Kind::record) ? member_hint(type, name.text) : "";
    if (const Symbol* namesake = modules_.lookup(*scope_.module, name);
        hint.empty() && namesake != nullptr && namesake->kind != Symbol::Kind::value) {
      hint = fmt::format("there are no methods: write `{}({})`", name.text, sources_.text(member.first->span));
    }
    sources_.fail(name.span, fmt::format("`{}` has no field `{}`", type.name, name.text), hint);
  }
  return build_.field(base, field->offset, field->type, member.span);
}

const Node* Checker::index(const Expression& expression) {
  const Node* base = value(*expression.first);
  const Type& type = *base->type;
  if (type.item == nullptr) {
    fail(expression.first->span, "`{}` has no items to index", type.name);
  }
  lay_out(type.item, expression.span);
  if (expression.second->kind == Expression::Kind::range) {
    return portion(base, *expression.second);
  }
  return build_.item(base, convert(*expression.second, type.key != nullptr ? type.key : types_.integer),
                     expression.span);
}

}  // namespace mote::lang
