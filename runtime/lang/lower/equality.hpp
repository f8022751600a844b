// `==` and hashing for any plain value. Both go part by part, so that neither reads padding, the room past the end of a
// list or a buffer, or a payload that is not in use.
#pragma once

#include "lang/lower/lowerer.hpp"

namespace mote::lang {

class Equality : Lowerer {
 public:
  using Lowerer::Lowerer;

  // The two have one type, or are collections of the same items.
  const Node* equal(const Node* left, const Node* right, Span span);
  // An int that is the same for equal values.
  const Node* hash(const Node* value);

 private:
  const Node* is_in_use(const Node* record, const Field& field);
  const Node* equal_fields(const Node* left, const Node* right, Span span);
  const Node* equal_items(const Node* left, const Node* right, Span span);
  void mix(const Node* sum, const Node* value, Nodes& steps);
};

}  // namespace mote::lang
