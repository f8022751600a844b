// Works out Mote expressions in a stopped cart. Each is compiled, and runs on a copy of the machine, so it may call
// any function and still change nothing.
#pragma once

#include <map>
#include <memory>
#include <variant>

#include "core/machine.hpp"
#include "tools/debug/call_stack.hpp"

namespace mote {

// A machine in the middle of a frame.
struct PausedMachine {
  const Machine& machine;
  ByteView memory;  // as in Stop
  uint32_t stack_top = 0;
  int64_t cycles = 0;
};

struct Answer {
  Value value;
  std::shared_ptr<const Machine> machine;  // which `value` points into
  bool is_variable = false;                // the stopped machine has it at the same address
};

// The message and the hint, on one line.
std::string refusal_text(const Refusal& refusal);

class Evaluator {
 public:
  Evaluator(DebugInfo& info, const Cart& cart) : info_(info), cart_(cart) {}

  // Each throws a Refusal for an expression that has an error there, or that faults.
  Answer evaluate(const std::string& text, const StackFrame& frame, const PausedMachine& paused);
  bool holds(const std::string& condition, const StackFrame& frame, const PausedMachine& paused);
  void check(const std::string& condition, uint32_t file, const lang::Variable* innermost);

  // Puts its value, or else its error, in place of each `{expression}`.
  std::string fill_gaps(const std::string& message, const StackFrame& frame, const PausedMachine& paused);

 private:
  const lang::Query& compiled(const lang::Question& question);
  Answer answer(lang::Question question, const StackFrame& frame, const PausedMachine& paused);
  const VerifiedCart& query_cart();

  DebugInfo& info_;
  const Cart& cart_;
  std::map<lang::Question, std::variant<lang::Query, Refusal>> queries_;
  std::optional<VerifiedCart> query_cart_;  // made again when there is a new query
  std::shared_ptr<Machine> scratch_;
};

}  // namespace mote
