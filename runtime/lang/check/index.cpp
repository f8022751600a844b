// How the checker fills an index, and how it finds its way to an editor's cursor through code that has errors.
#include "lang/check/checker.hpp"

namespace mote::lang {

Referent Referent::of(const Symbol& symbol) {
  const Declaration* declaration = symbol.declaration;
  return {Kind::symbol, symbol.name,
          declaration != nullptr ? std::optional(declaration->binder.name.span) : std::nullopt, &symbol};
}

Referent Referent::of(const Symbol& owner, const Binder& part) {
  return {Kind::part, part.name.text, part.name.span, &owner, &part};
}

Referent Referent::of(const Type& collection, const Method& method) {
  return {.kind = Kind::method, .name = method.name, .type = &collection, .method = &method};
}

Referent Referent::of(const Module& module, std::string_view name) { return {Kind::file, name, Span{module.file}}; }

bool Referent::is_same_as(const Referent& other) const {
  return declared ? declared == other.declared : !other.declared && symbol == other.symbol && method == other.method;
}

Referent Binding::referent() const {
  return {
      .kind = Referent::Kind::local, .name = name, .declared = span, .type = node != nullptr ? node->type : nullptr};
}

void Checker::index_member(Word name, const Type& owner) {
  if (const Field* field = owner.find(name.text); field != nullptr && owner.symbol != nullptr) {
    const Binder& member = owner.symbol->declaration->members[field - owner.fields.data()];
    index_->uses.push_back({name.span, Referent::of(*owner.symbol, member)});
  }
  for (const Method& method : methods_of(owner)) {
    if (method.name == name.text) {
      index_->uses.push_back({name.span, Referent::of(owner, method)});
    }
  }
}

void Checker::approach_cursor(const Statement& statement) {
  if (index_->cursor && statement.span.start <= index_->cursor->start) {
    cursor_scope_ = scope_;
    cursor_statement_ = statement.span.start;
  }
}

void Checker::approach_cursor(const Expression& expression, const Type* wanted) {
  if (index_->cursor && expression.span.holds(*index_->cursor)) {
    cursor_scope_ = scope_;
    index_->wanted.emplace(&expression, wanted);
  }
}

void Checker::resolve_names_of(Module& module) {
  for (Symbol& symbol : module.symbols) {
    if (symbol.declaration != nullptr) {
      attempt([&] { resolve(symbol, symbol.declaration->binder.name.span); });
    }
  }
}

void Checker::check_at_cursor(Span cursor) {
  index_->cursor = cursor;
  Module& module = modules_.main();
  cursor_scope_ = {&module, &add_routine("", cursor)};
  resolve_names_of(module);
  resolve_names_of(modules_.prelude());
  for (const auto& [alias, imported] : module.imports) {
    resolve_names_of(*imported);
  }
  for (const Declaration& declaration : module.tree.declarations) {
    if (declaration.body != nullptr && (declaration.extent.holds(cursor) || cursor.holds(declaration.extent))) {
      Symbol* symbol = module.find(declaration.binder.name.text);
      if (symbol == nullptr || symbol->declaration != &declaration || !attempt([&] { require(*symbol, cursor); })) {
        // A test, or a function whose signature has an error.
        scope_ = {&module, cursor_scope_.routine};
        block(*declaration.body);
      } else {
        attempt([&] { check_body(*symbol->routine, *symbol); });
      }
    }
  }

  // An error makes the checker pass over the rest of its statement. So it now tries each block and expression around
  // the cursor that it has not been in. The tree lists the outer ones last.
  for (auto statements = module.tree.statements.all(); !statements.empty(); statements.pop_back()) {
    const Statement& outer = *statements.back();
    const uint32_t start = outer.statements.empty() ? 0 : outer.statements[0]->span.start;
    if (start > cursor_statement_ && Span{cursor.file, start, outer.span.end}.holds(cursor)) {
      scope_ = cursor_scope_;
      block(outer);
    }
  }
  for (auto expressions = module.tree.expressions.all(); !expressions.empty(); expressions.pop_back()) {
    if (expressions.back()->span.holds(cursor) && !index_->wanted.contains(expressions.back())) {
      type_at_cursor(*expressions.back());
    }
  }
  for (const Binding& binding : cursor_scope_.bindings.all()) {
    index_->locals.push_back(binding.referent());
  }
}

const Type* Checker::type_at_cursor(const Expression& expression) {
  scope_ = cursor_scope_;
  const Type* type = nullptr;
  attempt([&] { type = lay_out(check(expression)->type, expression.span); });
  return type;
}

const Module* Checker::file_at_cursor(const Expression& owner) {
  scope_ = cursor_scope_;
  return file_named_by(owner);
}

}  // namespace mote::lang
