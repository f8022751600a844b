// The properties and methods of arrays, lists, slices and strings, and `in`.
#pragma once

#include "lang/check/rules.hpp"

namespace mote::lang {

class Collections : Rules {
 public:
  using Rules::Rules;

  const Node* property(const Node* collection, Word name, Span span);
  // Null when the call is not one of the collection's own methods.
  const Node* method_call(const Expression& call, const Node* collection);
  // `sought in collection`
  const Node* membership(const Expression& expression);
  // What to write in place of a method that another language has; or nothing.
  static std::string_view cure_for(const Type& receiver, std::string_view method);

 private:
  const Node* list_method(std::string_view name, const Expression& call, const Node* list);
};

}  // namespace mote::lang
