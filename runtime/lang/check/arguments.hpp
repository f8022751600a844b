// Matches the arguments of a call to the parameters, and picks the instance of the function that takes them.
#pragma once

#include "lang/check/rules.hpp"

namespace mote::lang {

// A value for each parameter of `callee`.
struct Passed {
  Symbol* callee = nullptr;
  Nodes values;
};

class Arguments : Rules {
 public:
  using Rules::Rules;

  void count_arguments(const Expression& call, size_t least, size_t most);
  // The argument for each parameter of a function or field of a payload, or null.
  std::vector<const Expression*> by_position(const Expression& call, const Symbol& function);
  // The instance of a generic struct whose fields can have those values, which are then not checked again.
  Symbol& infer_for(Symbol& generic, std::vector<Labelled>& items, Span span);
  // Named arguments that are out of order are worked out in `steps`, so that all run in the order written.
  Passed pass(Symbol& function, const Expression& call, const Type* wanted, Nodes& steps, bool outlive_caller = false);
  // A reference becomes an address here. An aggregate stays one, and the generator passes its address.
  const Node* argument(const Expression& expression, Passing parameter, bool outlives_caller,
                       bool takes_closure = false);

 private:
  size_t parameter_position(const Symbol& function, Word label);
  std::string signature_hint(const Symbol& function);
  std::vector<size_t> positions_of(const std::vector<Labelled>& items, const Symbol& function);
  static std::vector<const Expression*> arranged(const std::vector<Labelled>& items, const std::vector<size_t>& order,
                                                 const Symbol& function);
  Symbol& instance_for(Symbol& function, const Nodes& values, Span span);
};

}  // namespace mote::lang
