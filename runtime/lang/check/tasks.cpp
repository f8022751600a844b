#include "lang/check/tasks.hpp"

#include "lang/check/arguments.hpp"
#include "lang/check/calls.hpp"
#include "lang/check/declarations.hpp"
#include "lang/check/expressions.hpp"
#include "lang/check/generics.hpp"
#include "lang/check/names.hpp"
#include "lang/check/warnings.hpp"
#include "lang/check/written_types.hpp"

namespace mote::lang {

// Null when the expression is not the name of a task.
Symbol* Tasks::task_named_by(const Expression& expression) {
  Symbol* symbol = expression.checked == nullptr ? names_.symbol_named_by(expression) : nullptr;
  return symbol != nullptr && symbol->kind == Symbol::Kind::task ? symbol : nullptr;
}

const Type* Tasks::task_header(const Symbol& task) {
  Type* header = types_.declare(Type::Kind::record, task.name);
  header->add_field("", types_.integer);
  for (size_t position = 0; position < task.type->parameters.size(); ++position) {
    const Word name = task.declaration->members[position].name;
    const auto [type, by_reference] = task.type->parameters[position];
    if (!header->add_field(name.text, by_reference ? types_.integer : type)) {
      fail(name.span, "`{}` is already declared in this block", name.text);
    }
  }
  return written_types_.lay_out(header, task.declaration->binder.name.span);
}

// The task's instance, and the start of its frame, ready to run from the top. A `detached` task outlives its starter.
std::pair<Routine*, const Node*> Tasks::task_start_state(const Expression& call, Symbol& task, Nodes& steps,
                                                         bool detached) {
  const Passed passed = arguments_.pass(task, call, nullptr, steps, detached);
  Routine& routine = declarations_.require(*passed.callee, call.span);
  Nodes parts;
  for (const Node* given : passed.values) {
    if (passed.callee->type->parameters[parts.size()].by_reference) {
      warnings_.note_given_to_task(given);
    }
    const Field& field = routine.task_header->fields[parts.size() + 1];
    parts.push_back(build_.part(field.offset, given, field.type));
  }
  return {&routine, build_.compose(routine.task_header, parts, call.span)};
}

void Tasks::insist_on_task(Span span, std::string_view what, std::string hint) {
  if (scope_.routine == nullptr || !scope_.routine->is_task()) {
    sources_.fail(span, fmt::format("only a task can {}", what), std::move(hint));
  }
}

const Node* Tasks::start_task(const Expression& start, bool gives_handle) {
  const Expression* call = start.first;
  if (call->kind != Expression::Kind::call) {
    fail(call->span, "`start` takes a call: write `start {}()`", sources_.text(call->span));
  }
  const Expression& callee = *call->first;
  Symbol* task = names_.symbol_named_by(callee);
  if (task == nullptr && callee.kind == Expression::Kind::member) {
    const Node* receiver = expressions_.value(*callee.first);
    task = calls_.function_for(*written_types_.lay_out(receiver->type, callee.span), callee.word);
    call = &calls_.with_receiver(*call, receiver);
  } else if (task == nullptr) {
    expressions_.check(callee);  // for its better message, when the name is unknown
  }
  if (task == nullptr || task->kind != Symbol::Kind::task) {
    fail(callee.span, "`{}` is not the name of a task", sources_.text(callee.span));
  }
  const Span span = start.span;
  Nodes steps;
  const auto [routine, state] = task_start_state(*call, *task, steps, true);
  routine->is_started = true;
  declarations_.require(*modules_.prelude().find("run_tasks"), span);
  const Node* run = generics_.prelude_call(
      "start_task",
      {build_.integer(routine->index + 1, span), build_.address(state), build_.integer(state->type->size, span)}, span);
  if (!gives_handle) {
    steps.push_back(run);
    return build_.block(steps, span);
  }
  const Type* handle = written_types_.lay_out(modules_.prelude().find("TaskHandle")->type, span);
  return build_.sequence(steps, build_.compose(handle, {build_.part(0, run, types_.integer)}, span));
}

// Calls one function of the prelude for the name of a task, and another for a handle.
const Node* Tasks::on_task_or_handle(const Expression& subject, std::string_view for_task, std::string_view for_handle,
                                     Span span) {
  if (Symbol* task = task_named_by(subject)) {
    if (task->is_generic()) {
      sources_.fail(subject.span,
                    fmt::format("`{}` is generic, so its name does not say which task is meant", task->name),
                    fmt::format("keep a handle, as in `var run = start {}(...)`", task->name));
    }
    return generics_.prelude_call(for_task, {build_.integer(declarations_.require(*task, span).index + 1, span)}, span);
  }
  const Node* handle = expressions_.check(subject);
  if (!handle->type->is(Type::Form::task)) {
    fail(subject.span, "`{}` is not the name of a task, or a handle to one", sources_.text(subject.span));
  }
  return generics_.prelude_call(for_handle, {build_.field(handle, handle->type->fields[0])}, span);
}

const Node* Tasks::stop_task(const Statement& syntax) {
  return on_task_or_handle(*syntax.first, "stop_task", "stop_run", syntax.span);
}

const Node* Tasks::is_running(const Expression& subject, Span span) {
  return on_task_or_handle(subject, "task_running", "run_goes_on", span);
}

const Node* Tasks::await_task(const Expression& call, Symbol& task) {
  insist_on_task(call.span, "call a task and wait for its end", fmt::format("write `start {}(...)`", task.name));
  Nodes steps;
  const auto [routine, state] = task_start_state(call, task, steps, false);
  steps.push_back(
      build_.make({.kind = Node::Kind::await, .type = types_.nothing, .span = call.span, .routine = routine}, {state}));
  warnings_.note_wait();
  return build_.block(steps, call.span);
}

const Node* Tasks::wait_in_task(const Expression& call) {
  insist_on_task(call.span, "wait", "declare this with `task`, and run it with `start`; a test can `advance` instead");
  const Node* frames =
      call.items.empty() ? build_.integer(1, call.span) : expressions_.convert(*call.items[0].value, types_.integer);
  warnings_.note_wait();
  return build_.statement(Node::Kind::wait, {frames}, call.span);
}

}  // namespace mote::lang
