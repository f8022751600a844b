#include "tools/debug/value.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>

#include "core/number_text.hpp"
#include "lang/syntax/literals.hpp"

namespace mote {
namespace {

using TypeKind = lang::Type::Kind;

// No further part is added to a line that is this long.
constexpr size_t summary_room = 72;

}  // namespace

Value Value::at(const lang::Type& type, uint64_t address, ByteView ram) {
  return {type, address + type.size <= ram.size() ? &ram[address] : nullptr, ram};
}

std::optional<uint32_t> Value::address() const {
  const bool in_ram = std::less_equal()(ram_.data(), bytes_) && std::less()(bytes_, ram_.data() + ram_.size());
  return in_ram ? std::optional(static_cast<uint32_t>(bytes_ - ram_.data())) : std::nullopt;
}

int32_t Value::number() const {
  return type_->size == 1 ? *bytes_ : type_->size == 2 ? peek<int16_t>(bytes_) : peek<int32_t>(bytes_);
}

const uint8_t* Value::target(uint32_t size) const {
  const uint64_t address = peek<uint32_t>(bytes_);
  return address + size <= ram_.size() ? &ram_[address] : nullptr;
}

uint32_t Value::part_count() const {
  switch (bytes_ == nullptr ? TypeKind::nothing : type_->kind) {
    case TypeKind::record: return static_cast<uint32_t>(type_->fields.size());
    case TypeKind::array: return type_->length;
    case TypeKind::list: return std::min(peek<uint32_t>(bytes_), type_->length);
    case TypeKind::slice: return target(8) != nullptr ? std::min(peek<uint32_t>(target(8) + 4), max_ram) : 0;
    default: return 0;
  }
}

Value Value::part(uint32_t index) const {
  if (has_fields()) {
    return {*type_->fields[index].type, bytes_ + type_->fields[index].offset, ram_};
  }
  const uint64_t offset = uint64_t{index} * type_->item->size;
  if (type_->is(TypeKind::slice)) {
    return at(*type_->item, peek<uint32_t>(target(8)) + offset, ram_);
  }
  return {*type_->item, bytes_ + offset + (type_->is(TypeKind::list) ? count_size : 0), ram_};
}

std::string Value::part_name(uint32_t index) const {
  if (has_fields()) {
    return std::string(type_->fields[index].name);
  }
  return type_->key != nullptr ? fmt::format("[.{}]", type_->key->fields[index].name) : fmt::format("[{}]", index);
}

std::string_view Value::text() const {
  const bool is_buffer = type_->is(TypeKind::buffer);
  const uint8_t* header = is_buffer ? bytes_ : target(count_size);
  if (header == nullptr) {
    return {};
  }
  const size_t room = is_buffer ? type_->length : static_cast<size_t>(ram_.data() + ram_.size() - header) - count_size;
  return {reinterpret_cast<const char*>(header + count_size), std::min<size_t>(peek<uint32_t>(header), room)};
}

std::string Value::describe(const Program& program) const {
  std::string line;
  append_to(line, program);
  return line;
}

void Value::append_to(std::string& line, const Program& program) const {
  if (bytes_ == nullptr) {
    line += "<optimised away>";
  } else if (type_->is_text()) {
    line += lang::quote_string(text());
  } else if (has_fields() || type_->item != nullptr) {
    append_parts(line, program);
  } else if (const auto index = static_cast<uint32_t>(number()); type_->is(TypeKind::enumeration)) {
    line += index < type_->fields.size() ? fmt::format(".{}", type_->fields[index].name)
                                         : fmt::format("{}({})", type_->name, index);
  } else if (type_->is(TypeKind::function)) {
    line += index == 0 ? "<not set>" : index <= program.functions.size() ? program.functions[index - 1].name : "fn";
  } else if (type_->is(TypeKind::boolean)) {
    line += index != 0 ? "true" : "false";
  } else {
    line += type_->is(TypeKind::fix) ? fix_text(number()) : std::to_string(number());
  }
}

void Value::append_parts(std::string& line, const Program& program) const {
  const uint32_t count = part_count();
  line += has_fields() ? "{ " : "[";
  for (uint32_t index = 0; index < count; ++index) {
    line += index > 0 ? ", " : "";
    if (line.size() >= summary_room) {
      line += has_fields() ? "..." : fmt::format("... {} in all", count);
      break;
    }
    line += has_fields() ? part_name(index) + ": " : "";
    part(index).append_to(line, program);
  }
  line += has_fields() ? " }" : "]";
}

}  // namespace mote
