// Describes how a value lies in RAM, so that it can be carried over to a changed version of its type.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/archive.hpp"

namespace mote {

struct Shape {
  // Lists and buffers open with a 32-bit count. The last four kinds are links: words that stand for something elsewhere
  // in one build of a program. No stored shape has them.
  // clang-format off
  enum class Kind : uint8_t {
    integer, fix, u8, i16, boolean, enumeration, record, array, list, buffer, text, slice, reference, function
  };
  // clang-format on

  Kind kind = Kind::integer;
  uint32_t size = 4;
  uint32_t length = 0;             // the capacity of an array, list or buffer
  std::string name;                // as a field of a record
  uint32_t offset = 0;             // as a field of a record
  std::vector<Shape> parts;        // a record's fields, or the one item shape of an array or list
  std::vector<std::string> names;  // an enum's members, those of the enum that indexes an array, or a function's type

  bool operator==(const Shape&) const = default;
  static void transfer(auto& archive, auto& self) {
    archive(self.kind, self.size, self.length, self.name, self.offset, self.parts, self.names);
  }
};

inline constexpr uint32_t count_size = 4;

// Names the first field of a record that is nothing without that field: the member of an enum with payloads, or the key
// of a table's entry. It is a reserved word, so no struct has such a field.
inline constexpr std::string_view tag_field = "enum";

// A number of so many bytes in RAM, as a load gives it.
inline int32_t peek_number(const uint8_t* bytes, uint32_t size) {
  return size == 1 ? *bytes : size == 2 ? peek<int16_t>(bytes) : peek<int32_t>(bytes);
}

// Of an array, list or buffer.
inline uint32_t first_item_offset(const Shape& shape) { return shape.kind == Shape::Kind::array ? 0 : count_size; }

// Null when the record has no such field.
const Shape* find_field(const Shape& record, std::string_view name);

// Whether every part lies inside its whole, apart from the others, and none is a link.
bool well_formed(const Shape& shape);

// Whether values of these shapes mean the same kind of thing, so that one can be carried to the other.
bool compatible(const Shape& from, const Shape& to);

// Carries one link.
using Relink = std::function<void(const Shape& from, const uint8_t* source, const Shape& to, uint8_t* target)>;

// A part of a value that did not come through as it was. Its names are views of the shapes' own.
struct Loss {
  enum class Kind : uint8_t { other_type, gone, renamed, rounded, cut_short };

  Kind kind = Kind::other_type;
  std::string_view field;  // the innermost that holds it, if any
  std::string_view name;   // of a field or a member that is gone or renamed
  std::string_view new_name;

  bool operator==(const Loss&) const = default;
};

using Losses = std::vector<Loss>;
inline constexpr size_t max_losses = 8;

// Copies what two shapes have in common: fields and enum members by name, items by position, and numbers as nearly as
// they fit. What follows a record's last field becomes zero, since a pool or a table keeps there what it works out from
// its items. The rest of `target` stays as it is. The shapes are well formed, but may have links if there is a
// `relink`. Gives the first few losses.
Losses carry(const Shape& from, const uint8_t* source, const Shape& to, uint8_t* target, const Relink& relink = {});

}  // namespace mote
