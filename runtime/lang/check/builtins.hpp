// The functions that the compiler spells out itself.
#pragma once

#include "lang/check/rules.hpp"

namespace mote::lang {

class Builtins : Rules {
 public:
  using Rules::Rules;

  // Those that a cart can call.
  static std::span<const Builtin> all_builtins();
  void declare_builtins();
  const Node* call_builtin(const Builtin& builtin, const Expression& call);
  const Node* numeric(const Expression& expression);

 private:
  const Node* on_numbers(std::string_view name, const Nodes& numbers, Span span);
  const Node* assertion(const Expression& call);
};

}  // namespace mote::lang
