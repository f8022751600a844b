// Starting, stopping and awaiting tasks. The prelude has their scheduler, and the generator makes them resumable.
#pragma once

#include "lang/check/rules.hpp"

namespace mote::lang {

class Tasks : Rules {
 public:
  using Rules::Rules;

  const Type* task_header(const Symbol& task);
  // With `gives_handle` false it is a statement.
  const Node* start_task(const Expression& start, bool gives_handle);
  const Node* stop_task(const Statement& syntax);
  const Node* is_running(const Expression& subject, Span span);
  const Node* await_task(const Expression& call, Symbol& task);
  const Node* wait_in_task(const Expression& call);

 private:
  Symbol* task_named_by(const Expression& expression);
  std::pair<Routine*, const Node*> task_start_state(const Expression& call, Symbol& task, Nodes& steps, bool detached);
  void insist_on_task(Span span, std::string_view what, std::string hint);
  const Node* on_task_or_handle(const Expression& subject, std::string_view for_task, std::string_view for_handle,
                                Span span);
};

}  // namespace mote::lang
