// Describes how a value lies in RAM, so that it can be carried over to a changed version of its type.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "core/archive.hpp"

namespace mote {

struct Shape {
  // Lists and buffers open with a 32-bit count.
  enum class Kind : uint8_t { integer, fix, u8, i16, boolean, enumeration, record, array, list, buffer };

  Kind kind = Kind::integer;
  uint32_t size = 4;
  uint32_t length = 0;             // the capacity of an array, list or buffer
  std::string name;                // as a field of a record
  uint32_t offset = 0;             // as a field of a record
  std::vector<Shape> parts;        // a record's fields, or the one item shape of an array or list
  std::vector<std::string> names;  // an enum's members, or those of the enum that indexes an array

  bool operator==(const Shape&) const = default;
  static void transfer(auto& archive, auto& self) {
    archive(self.kind, self.size, self.length, self.name, self.offset, self.parts, self.names);
  }
};

inline constexpr uint32_t count_size = 4;

// Whether every part lies inside its whole, apart from the others.
bool well_formed(const Shape& shape);

// Whether values of these shapes mean the same kind of thing, so that one can be carried to the other.
bool compatible(const Shape& from, const Shape& to);

// Copies what two well-formed shapes have in common: fields and enum members by name, items by position, and whole
// numbers that fit. The rest of `target` stays as it is.
void carry(const Shape& from, const uint8_t* source, const Shape& to, uint8_t* target);

}  // namespace mote
