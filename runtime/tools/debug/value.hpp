// A value of a stopped cart, read through its type.
#pragma once

#include <optional>
#include <string>

#include "core/program.hpp"
#include "lang/tree/types.hpp"

namespace mote {

// It points into the memory that it was found in, and trusts nothing that it reads there.
class Value {
 public:
  // `bytes` is null for a value that would lie outside RAM.
  Value(const lang::Type& type, const uint8_t* bytes, ByteView ram) : type_(&type), bytes_(bytes), ram_(ram) {}
  static Value at(const lang::Type& type, uint64_t address, ByteView ram);

  [[nodiscard]] const lang::Type& type() const { return *type_; }
  [[nodiscard]] const uint8_t* bytes() const { return bytes_; }
  // Nothing for a constant.
  [[nodiscard]] std::optional<uint32_t> address() const;

  // The fields of a struct, a payload or a closure, or the items of a collection. An optional has those of its value.
  [[nodiscard]] bool has_fields() const;
  [[nodiscard]] uint32_t part_count() const;
  [[nodiscard]] Value part(uint32_t index) const;
  // `hp`, `[3]`, `[.rover]` or `["key"]`.
  [[nodiscard]] std::string part_name(uint32_t index) const;
  // An expression for the part, from one for the whole.
  [[nodiscard]] std::string path_to_part(const std::string& whole, uint32_t index) const;

  // As the source would write it, on one line. A long struct or collection is cut short.
  [[nodiscard]] std::string describe(const Program& program) const;
  // The contents of a `str` or a buffer.
  [[nodiscard]] std::string_view text() const;

 private:
  [[nodiscard]] int32_t number() const;
  [[nodiscard]] Value field(const lang::Field& field) const { return {*field.type, bytes_ + field.offset, ram_}; }
  [[nodiscard]] Value field(size_t position) const { return field(type_->fields[position]); }
  // Whether it is an optional or an enum with payloads.
  [[nodiscard]] bool has_tag() const;
  // The field that holds the value of an optional or the payload of an enum, or null if there is none.
  [[nodiscard]] const lang::Field* contents() const;
  // Where an item of a pool or a table lies in its list.
  [[nodiscard]] uint32_t entry_of(uint32_t index) const;
  // Where a `str` or slice points, if that many bytes there are in RAM.
  [[nodiscard]] const uint8_t* target(uint32_t size) const;
  void append_to(std::string& line, const Program& program) const;
  void append_record(std::string& line, const Program& program) const;
  void append_parts(std::string& line, const Program& program) const;

  const lang::Type* type_;
  const uint8_t* bytes_;
  ByteView ram_;
};

}  // namespace mote
