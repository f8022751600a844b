#include "lang/debug/check_query.hpp"

#include "core/system_call.hpp"
#include "lang/check/declarations.hpp"
#include "lang/check/expressions.hpp"

namespace mote::lang {

QueryChecker::QueryChecker(Sources& sources, Modules& modules, Image& image)
    : Checker(sources, modules, image), Rules(parts()) {
  listener_ = this;
}

void QueryChecker::bound(uint32_t id, std::string_view name, const Node* node, uint32_t outer) {
  if (recorder_ != nullptr) {
    locals_[id] = {std::string(name), node, outer};
  }
}

void QueryChecker::marked(const Node* node, Span span, uint32_t innermost) {
  if (recorder_ != nullptr) {
    marks_.push_back({node, span, innermost});
  }
}

// A closure's captures are known only after its statements, so the recorder is told of everything at the end.
void QueryChecker::finished() {
  for (const Mark& mark : std::exchange(marks_, {})) {
    recorder_->mark(mark.node, mark.span, recorded_name(mark.innermost));
  }
}

std::string_view QueryChecker::recorded_name(uint32_t id) {
  const auto found = locals_.find(id);
  if (found == locals_.end()) {
    return {};
  }
  Name& name = found->second;
  if (!std::exchange(name.is_recorded, true)) {
    recorder_->bind(name.text, name.node, recorded_name(name.outer));
  }
  return name.text;
}

void QueryChecker::resolve_mapped_variables() {
  for (Symbol& symbol : modules_.prelude().symbols) {
    if (find_mapped_variable(symbol.name) != nullptr) {
      declarations_.resolve(symbol, {});
    }
  }
}

// In a query `file.name` needs no import, and may be private. It yields to a field of a variable of that name.
Symbol* QueryChecker::symbol_for(const Expression& member) {
  if (!in_query_) {
    return nullptr;
  }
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

Routine QueryChecker::check_query(const Question& question, const Expression& expression, uint32_t inputs,
                                  Query& query) {
  const Span span = expression.span;
  Routine routine{.name = "query", .span = span, .result = {types_.integer}};
  {
    const Override<Scope> inside(scope_, {&modules_.all()[question.file + 1], &routine});
    scope_.sees_all_fields = true;
    const Override<bool> asking(in_query_, true);
    const Node* row = build_.pointee(build_.integer(inputs, span), types_.integer, {});
    for (const auto& [name, type] : question.inputs) {
      const auto offset = static_cast<uint32_t>(scope_.bindings.all().size() * sizeof(int32_t));
      const Node* address = build_.field(build_.pointee(row, types_.integer, {}), offset, types_.integer, span);
      scope_.bindings.add({name, build_.pointee(address, type, {.writable = true, .changeable = true})});
    }
    const Node* node =
        question.is_condition ? expressions_.convert(expression, types_.boolean) : expressions_.value(expression);
    query = {.type = node->type,
             .gives_address = !question.is_condition && (node->is_place() || node->type->is_aggregate())};
    query.is_variable = query.gives_address && node->traits.changeable;
    routine.body = build_.statement(Node::Kind::give, {query.gives_address ? build_.address(node) : node}, span);
  }
  declarations_.check_bodies();
  return routine;
}

uint32_t QueryChecker::add_query(const Routine& routine) {
  Routine& added = declarations_.add_routine(routine.name, routine.span);
  added.result = routine.result;
  added.body = routine.body;
  return added.index;
}

}  // namespace mote::lang
