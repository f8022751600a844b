// Works out a generic's types and sizes from the values that it is given, by laying each value's type over the type
// that is written for it.
#pragma once

#include "lang/check/lambdas.hpp"
#include "lang/check/rules.hpp"

namespace mote::lang {

class Inference : Rules {
 public:
  using Rules::Rules;

  // What is known so far.
  struct Solution {
    explicit Solution(Symbol& target);

    Symbol& generic;
    Symbol known;             // its arguments are null until they are found
    std::vector<bool> loose;  // found only from copies, so that a later one may widen it
  };

  // The instance for a call or a literal. `given` has the value for each parameter or field, or null. Those that had to
  // be checked for this are replaced with copies that are not checked again. `wanted` is what the result should be, or
  // null.
  Symbol& infer(Symbol& generic, std::vector<const Expression*>& given, const Type* wanted, Span span);
  // Whether the views in a value, or among the items of a slice, can be kept.
  static bool holds_only_lasting(const Node& value);
  // For a generic function that is used as a value.
  Symbol& instance_of_type(Symbol& generic, const Type* wanted, Span span);
  // Whether a value of that type could be the first argument of the function or task.
  bool takes_first(Symbol& function, const Type* type, Span span);

 private:
  const Node* value_for(const TypeSyntax& pattern, const Expression& expression, Solution& solution, bool all_last);
  Passing known_passing(const TypeSyntax* pattern, const Solution& solution);
  void learn_from_result(const Type* wanted, Solution& solution);
  bool unify(const TypeSyntax& pattern, const Type* type, Solution& solution, bool copy);
  bool unify_function(const TypeSyntax& pattern, const Type& type, Solution& solution);
  bool unify_instance(const TypeSyntax& pattern, const Type& type, Solution& solution);
  void learn_type(const Expression* name, const Type* type, Solution& solution, bool copy);
  void learn(const Expression* name, const Type* type, int32_t size, Solution& solution);
};

}  // namespace mote::lang
