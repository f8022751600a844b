#include "lang/check/names.hpp"

#include <algorithm>

#include "lang/check/declarations.hpp"
#include "lang/check/inference.hpp"
#include "lang/check/lambdas.hpp"
#include "lang/check/warnings.hpp"
#include "lang/check/written_types.hpp"

namespace mote::lang {

namespace {

constexpr size_t max_bindings = 1000;

}  // namespace

Binding& Names::bind(Word name, const Node* node, Fixed fixed) {
  if (scope_.bindings.all().size() == max_bindings) {
    fail(name.span, "a function has at most {} local names at once", max_bindings);
  }
  if (name.text != "_" && scope_.bindings.find(name.text, scope_.block_start) != nullptr) {
    fail(name.span, "`{}` is already declared in this block", name.text);
  }
  const uint32_t outer = innermost_binding();
  Binding& binding = scope_.bindings.add(
      {.name = name.text, .node = node, .fixed = fixed, .span = name.span, .id = warnings_.watch(name)});
  if (listener_ != nullptr) {
    listener_->bound(binding.id, name.text, node, outer);
    listener_->named(name, binding.referent());
  }
  return binding;
}

uint32_t Names::innermost_binding() const {
  const std::vector<Binding>& all = scope_.bindings.all();
  if (scope_.lambda != nullptr && all.size() == scope_.lambda->first_binding) {
    return scope_.lambda->id;
  }
  return all.empty() ? 0 : all.back().id;
}

const Node* Names::mark(const Node* node, Span span, uint32_t innermost) {
  if (listener_ != nullptr && !in_prelude()) {
    listener_->marked(node, span, innermost);
  }
  return node;
}

Symbol* Names::use(Word name, Symbol* symbol) {
  if (symbol == nullptr) {
    return nullptr;
  }
  const bool is_own_name = scope_.owner != nullptr && scope_.owner->declaration == symbol->declaration;
  symbol->is_named = symbol->is_named || !is_own_name;
  if (symbol->module != nullptr) {
    scope_.module->used_files.set(symbol->module->file);
  }
  note(name, *symbol);
  return symbol;
}

Symbol* Names::lookup(Word name) {
  if (scope_.owner != nullptr) {
    for (Symbol* argument : scope_.owner->arguments) {
      if (argument != nullptr && argument->name == name.text) {
        return use(name, argument);
      }
    }
  }
  return use(name, modules_.lookup(*scope_.module, name));
}

const Module* Names::file_named_by(const Expression& owner) {
  const std::string_view name = owner.word.text;
  const Module* module = owner.kind == Expression::Kind::name ? modules_.imported(*scope_.module, name) : nullptr;
  if (module == nullptr || scope_.bindings.find(name) != nullptr) {
    return nullptr;
  }
  const Symbol* own = scope_.module->find(name);
  return own != nullptr && (own->kind == Symbol::Kind::value || own->kind == Symbol::Kind::type) ? nullptr : module;
}

Symbol* Names::symbol_named_by(const Expression& expression) {
  if (expression.kind == Expression::Kind::name) {
    return scope_.bindings.find(expression.word.text) != nullptr ? nullptr : lookup(expression.word);
  }
  if (expression.kind != Expression::Kind::member || expression.first->kind != Expression::Kind::name) {
    return nullptr;
  }
  if (Symbol* symbol = listener_ != nullptr ? listener_->symbol_for(expression) : nullptr) {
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
  }
  return use(expression.word, symbol);
}

bool Names::is_none(const Expression& expression) {
  return expression.kind == Expression::Kind::name && expression.word.text == "none" &&
         scope_.bindings.find("none") == nullptr && lookup(expression.word) == nullptr;
}

const Node* Names::named_value(const Expression& expression, const Type* wanted) {
  const std::string_view word = expression.word.text;
  if (const Binding* binding = scope_.bindings.find(word)) {
    if (listener_ != nullptr) {
      listener_->named(expression.word, binding->referent());
    }
    warnings_.note_use(*binding, expression);
    if (binding->node == nullptr) {
      sources_.abandon();
    }
    return build_.copy(lambdas_.reach(*binding), expression.span);
  }
  if (Symbol* symbol = lookup(expression.word)) {
    return symbol_value(*symbol, expression.span, wanted);
  }
  if (word == "none" && wanted != nullptr && wanted->takes_none()) {
    return build_.compose(written_types_.lay_out(wanted, expression.span), {}, expression.span);
  }
  const Type* members = wanted != nullptr ? written_types_.lay_out(wanted, expression.span)->members() : nullptr;
  if (members != nullptr && members->find(word) != nullptr) {
    sources_.fail(expression.span, fmt::format("unknown name `{}`", word), fmt::format("write `.{}`", word));
  }
  if (word == "none") {
    sources_.fail(expression.span,
                  wanted != nullptr ? fmt::format("expected `{}`, found `none`", wanted->name)
                                    : "no optional is expected here, so `none` is unclear",
                  fmt::format("only an optional can be `none`, as in `var best: {}? = none`",
                              wanted != nullptr ? wanted->name : "int"));
  }
  if (word == scope_.being_declared && scope_.lambda != nullptr) {
    sources_.fail(expression.span, fmt::format("`{}` cannot be used in its own first value", word),
                  "a function that calls itself is declared by name, at the top of the file");
  }
  std::vector<std::string_view> locals(scope_.bindings.all().size());
  std::transform(scope_.bindings.all().begin(), scope_.bindings.all().end(), locals.begin(),
                 [](const Binding& binding) { return binding.name; });
  modules_.fail_unknown(*scope_.module, expression.word, std::move(locals),
                        "every name needs a declaration, such as `var`, `const` or `fn`");
}

const Node* Names::symbol_value(Symbol& symbol, Span span, const Type* wanted) {
  if (symbol.kind == Symbol::Kind::type) {
    fail(span, "`{}` is a type, not a value", symbol.name);
  }
  if (symbol.kind == Symbol::Kind::task) {
    sources_.fail(span, fmt::format("`{}` is a task, not a value", symbol.name),
                  fmt::format("write `start {}()`", symbol.name));
  }
  if (symbol.kind == Symbol::Kind::value) {
    return build_.copy(declarations_.resolve(symbol, span).value, span);
  }
  if (symbol.kind == Symbol::Kind::builtin || symbol.declaration->body == nullptr) {
    sources_.fail(span, fmt::format("`{}` is one of the console's functions, so it can only be called", symbol.name),
                  "add `()`, or wrap it in a function of your own to pass it as a value");
  }
  symbol.is_passed = true;
  Symbol& function = symbol.is_generic() ? inference_.instance_of_type(symbol, wanted, span) : symbol;
  const Routine& routine = declarations_.require(function, span);
  return build_.constant(function.type, static_cast<int32_t>(routine.index) + 1, span);
}

void Names::note_member(Word name, const Type& owner) {
  if (listener_ == nullptr) {
    return;
  }
  const Field* field = owner.is(Type::Form::plain) ? owner.find(name.text) : nullptr;
  if (field != nullptr && owner.symbol != nullptr) {
    note(name, *owner.symbol, owner.symbol->declaration->members[field - owner.fields.data()]);
  }
  if (const Method* method = find_method(owner, name.text)) {
    note(name, owner, *method);
  }
}

}  // namespace mote::lang
