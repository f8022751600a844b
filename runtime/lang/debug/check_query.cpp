// The checker's part in debugging: it marks the places to stop at, and checks the expressions that are asked there.
#include "core/system_call.hpp"
#include "lang/check/checker.hpp"

namespace mote::lang {

std::string_view Checker::innermost_name() const {
  return scope_.bindings.all().empty() ? std::string_view() : scope_.bindings.all().back().name;
}

const Node* Checker::mark(const Node* node, Span span, std::string_view innermost) {
  if (recorder_ != nullptr && scope_.module != &modules_.prelude()) {
    recorder_->mark(node, span, innermost);
  }
  return node;
}

// A statement does not see the name that it declares.
const Node* Checker::marked_statement(const Statement& syntax) {
  const std::string_view innermost = innermost_name();
  const Node* node = statement(syntax);
  return syntax.kind == Statement::Kind::block ? node : mark(node, syntax.span, innermost);
}

// A debugger shows them whether or not the cart names them.
void Checker::resolve_mapped_variables() {
  for (Symbol& symbol : modules_.prelude().symbols) {
    if (find_mapped_variable(symbol.name) != nullptr) {
      resolve(symbol, {});
    }
  }
}

// In a query `file.name` needs no import, and may be private. It yields to a field of a variable of that name.
Symbol* Checker::symbol_of_any_file(const Expression& member) {
  const std::string_view owner = member.first->word.text;
  const auto has_field = [&](const Symbol* symbol) {
    return symbol != nullptr && symbol->value != nullptr && symbol->value->type->find(member.word.text) != nullptr;
  };
  if (scope_.bindings.find(owner) != nullptr || has_field(scope_.module->find(owner))) {
    return nullptr;
  }
  const Module* imported = modules_.imported(*scope_.module, owner);
  for (const Module& module : modules_.all()) {
    const bool is_meant = imported != nullptr ? &module == imported : query_name_of(module.prefix) == owner;
    if (Symbol* symbol = is_meant ? module.find(member.word.text) : nullptr) {
      const bool source_sees_it = imported != nullptr && module.find_public(member.word.text) != nullptr;
      return source_sees_it || !has_field(modules_.lookup(*scope_.module, member.first->word)) ? symbol : nullptr;
    }
  }
  return nullptr;
}

Routine Checker::check_query(const Question& question, const Expression& expression, uint32_t inputs, Query& query) {
  const Span span = expression.span;
  Routine routine{.name = "query", .span = span, .result = {types_.integer}};
  {
    const Override<Scope> inside(scope_, {&modules_.all()[question.file + 1], &routine});
    const Override<bool> asking(in_query_, true);
    const Node* row = build_.pointee(build_.integer(inputs, span), types_.integer, {});
    for (const auto& [name, type] : question.inputs) {
      const auto offset = static_cast<uint32_t>(scope_.bindings.all().size() * sizeof(int32_t));
      const Node* address = build_.field(build_.pointee(row, types_.integer, {}), offset, types_.integer, span);
      scope_.bindings.add({name, build_.pointee(address, type, {.writable = true, .changeable = true})});
    }
    const Node* node = question.is_condition ? convert(expression, types_.boolean) : value(expression);
    query = {.type = node->type,
             .gives_address = !question.is_condition && (node->is_place() || node->type->is_aggregate())};
    query.is_variable = query.gives_address && node->traits.changeable;
    routine.body = build_.statement(Node::Kind::give, {query.gives_address ? build_.address(node) : node}, span);
  }
  check_bodies();
  return routine;
}

uint32_t Checker::add_query(const Routine& routine) {
  Routine& added = add_routine(routine.name, routine.span);
  added.result = routine.result;
  added.body = routine.body;
  return added.index;
}

}  // namespace mote::lang
