// What is declared at the top of a file, and the order in which it all gets checked. A declaration is resolved when it
// is first used, so they may come in any order.
#pragma once

#include <deque>
#include <unordered_map>

#include "lang/check/checker.hpp"
#include "lang/check/rules.hpp"

namespace mote::lang {

class Declarations : Rules {
 public:
  using Rules::Rules;

  [[nodiscard]] const Checked& checked() const;
  void check_program();
  void check_tests();
  std::optional<uint32_t> prelude_address(std::string_view name);
  Symbol& resolve(Symbol& symbol, Span use);
  // An array literal given as a slice stays an array here, so that `const SPEEDS: [fix] = [1, 2]` has a known length.
  const Node* known_value(const Binder& binder, std::string_view what);
  Routine& add_routine(std::string name, Span span);
  // Gives a function, a task or a lambda its routine. One that is not declared takes the routine's name, which is
  // unique.
  Routine& add_routine_for(Symbol& symbol);
  // The routine of a function or a task that some code needs. Its body is checked later.
  Routine& require(Symbol& symbol, Span use);
  void check_bodies();
  void check_body(const Symbol& symbol);
  // Adds a parameter to the routine that is being checked. With `lasts`, the views that it holds can be kept.
  const Binding& bind_parameter(Word name, Passing passing, bool lasts);
  // Gives the routine that is being checked its body.
  void check_statements(const Statement& body, std::string_view name);

 private:
  void check_declared(Symbol& symbol);
  void resolve_variable(Symbol& symbol);
  void declare_saved(const Symbol& symbol);
  void resolve_signature(Symbol& symbol);
  void check_hooks();
  void check_for_misnamed_hooks();

  Checked checked_;
  uint64_t saved_weight_ = 0;
  std::deque<Symbol*> unchecked_;  // functions and tasks that are needed, and whose bodies wait their turn
  std::unordered_map<std::string, int> routine_names_;
  std::unordered_map<std::string_view, const Symbol*> saved_names_;
};

}  // namespace mote::lang
