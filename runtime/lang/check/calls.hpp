// Calls: finding what is called, and conversions that are written out.
#pragma once

#include "lang/check/rules.hpp"

namespace mote::lang {

class Calls : Rules {
 public:
  using Rules::Rules;

  const Node* call(const Expression& expression, const Type* wanted);
  // What `x.name(...)` calls with `x` as its first argument; null if it means a field or a property of `x`. Of the
  // functions with that name, it is the nearest that can take `x`.
  Symbol* function_for(const Type& receiver, Word name);
  // `x.f(a)` as `f(x, a)`, where `receiver` is what `x` gave.
  const Expression& with_receiver(const Expression& call, const Node* receiver);
  const Node* call_function(Symbol& function, const Expression& call, const Type* wanted);

 private:
  const Node* call_symbol(Symbol& symbol, const Expression& call, const Type* wanted);
  const Node* call_value(const Node* function, const Expression& call);
  const Node* result_of(const Nodes& steps, const Node* call, Passing result);
  const Node* cast(const Expression& call, const Type* type);
};

}  // namespace mote::lang
