// What a variable holds before anything is assigned to it: its fields' defaults, and otherwise zero. They are worked
// out apart from a struct's layout, since a default may be a function that takes the struct.
#pragma once

#include <map>

#include "lang/check/rules.hpp"

namespace mote::lang {

class Defaults : Rules {
 public:
  using Rules::Rules;

  const Node* first_value(const Type* type, Span span);
  // The room in a list gets its items' defaults too, so that an item from a save or a reload has them for new fields.
  Bytes first_bytes_of(const Type& type);
  // What a literal that leaves out the field gives it; null for zero.
  const Node* default_of(const Type& record, const Field& field, Span span);
  // Finds the errors in the defaults of a struct or of an enum's payloads, whether or not any code needs them.
  void check_defaults(const Type& type);

 private:
  const Node* written_default(const Type& record, const Field& field);

  std::map<std::pair<const Type*, uint32_t>, const Node*> fields_;  // by a struct and a field's offset
  std::map<const Type*, const Node*> wholes_;
};

}  // namespace mote::lang
