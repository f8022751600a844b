// Optionals and enums with payloads. Both are records that open with a tag, and whose unused parts are zero.
#pragma once

#include <unordered_map>

#include "lang/lower/lowerer.hpp"

namespace mote::lang {

// An optional that has been worked out. `item` means something only where `present` holds.
struct Opened {
  const Node* present = nullptr;
  const Node* item = nullptr;
};

class Optionals : Lowerer {
 public:
  using Lowerer::Lowerer;

  static const Type* held_type(const Type& optional);
  const Node* some(const Type* optional, const Node* item);
  // The optional that is a copy of `place`, or none if its address is 0. Opening it gives the place itself.
  const Node* maybe_place(const Type* optional, const Node* place);
  Opened open(const Node* optional, Nodes& steps);
  const Node* is_present(const Node* optional);
  // A member of an enum with payloads. `payload` is null for a member that has none.
  const Node* variant(const Type* type, const Field& member, const Node* payload, Span span);
  // Which member a value of an enum with payloads is. Any other value is given back as it is.
  const Node* member_of(const Node* value);

 private:
  Opened open_place(const Node* place, Nodes& steps);

  std::unordered_map<const Node*, const Node*> places_;  // what each result of `maybe_place` was made from
};

}  // namespace mote::lang
