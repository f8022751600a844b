// The checker's rules for tasks. The prelude has their scheduler, and the generator makes them resumable.
#include "lang/check/checker.hpp"

namespace mote::lang {

Symbol& Checker::task_named_by(const Expression& expression) {
  Symbol* symbol = symbol_named_by(expression);
  if (symbol == nullptr || symbol->kind != Symbol::Kind::task) {
    if (symbol == nullptr) {
      check(expression);  // for its better message, when the name is unknown
    }
    fail(expression.span, "`{}` is not the name of a task", sources_.text(expression.span));
  }
  return *symbol;
}

const Type* Checker::task_header(const Symbol& task) {
  Type* header = types_.declare(Type::Kind::record, task.name);
  header->add_field("", types_.integer);
  for (size_t position = 0; position < task.type->parameters.size(); ++position) {
    const Word name = task.declaration->members[position].name;
    const auto [type, by_reference] = task.type->parameters[position];
    if (!header->add_field(name.text, by_reference ? types_.integer : type)) {
      fail(name.span, "`{}` is already declared in this block", name.text);
    }
  }
  return lay_out(header, task.declaration->binder.name.span);
}

// The start of the task's frame, ready to run from the top. A `detached` task outlives the code that starts it.
const Node* Checker::task_start_state(const Expression& call, Symbol& task, Nodes& steps, bool detached) {
  const Type* header = require(task, call.span).task_header;
  Nodes parts;
  for (const Node* passed : arguments(call, *task.type, &task, steps, detached)) {
    const Field& field = header->fields[parts.size() + 1];
    parts.push_back(build_.part(field.offset, passed, field.type));
  }
  return build_.compose(header, parts, call.span);
}

const Node* Checker::task_value(Symbol& task, Span span) { return build_.integer(require(task, span).index + 1, span); }

const Node* Checker::call_prelude(std::string_view name, const Nodes& arguments, Span span) {
  return call_routine(require(*modules_.prelude().find(name), span), arguments, span);
}

void Checker::insist_on_task(Span span, std::string_view what, std::string hint) {
  if (scope_.routine == nullptr || !scope_.routine->is_task()) {
    sources_.fail(span, fmt::format("only a task can {}", what), std::move(hint));
  }
}

const Node* Checker::start_task(const Statement& syntax) {
  const Expression& call = *syntax.first;
  if (call.kind != Expression::Kind::call) {
    fail(call.span, "`start` takes a call: write `start {}()`", sources_.text(call.span));
  }
  Symbol& task = task_named_by(*call.first);
  Nodes steps;
  const Node* state = task_start_state(call, task, steps, true);
  task.routine->is_started = true;
  require(*modules_.prelude().find("run_tasks"), call.span);
  steps.push_back(call_prelude(
      "start_task", {task_value(task, call.span), build_.address(state), build_.integer(state->type->size, call.span)},
      syntax.span));
  return build_.statement(Node::Kind::block, steps, syntax.span);
}

const Node* Checker::stop_task(const Statement& syntax) {
  return call_prelude("stop_task", {task_value(task_named_by(*syntax.first), syntax.span)}, syntax.span);
}

const Node* Checker::await_task(const Expression& call, Symbol& task) {
  insist_on_task(call.span, "call a task and wait for its end", fmt::format("write `start {}(...)`", task.name));
  Nodes steps;
  const Node* state = task_start_state(call, task, steps, false);
  steps.push_back(build_.make(
      {.kind = Node::Kind::await, .type = types_.nothing, .span = call.span, .routine = task.routine}, {state}));
  return build_.statement(Node::Kind::block, steps, call.span);
}

const Node* Checker::builtin_wait(const Expression& call) {
  insist_on_task(call.span, "wait", "declare this with `task`, and run it with `start`; a test can `advance` instead");
  const Node* frames =
      call.items.empty() ? build_.integer(1, call.span) : convert(*call.items[0].value, types_.integer);
  return build_.statement(Node::Kind::wait, {frames}, call.span);
}

const Node* Checker::builtin_running(const Expression& call) {
  return call_prelude("task_running", {task_value(task_named_by(*call.items[0].value), call.span)}, call.span);
}

}  // namespace mote::lang
