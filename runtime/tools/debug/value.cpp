#include "tools/debug/value.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>

#include "core/number_text.hpp"
#include "lang/syntax/literals.hpp"
#include "lang/tree/node.hpp"

namespace mote {
namespace {

using Form = lang::Type::Form;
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

int32_t Value::number() const { return peek_number(bytes_, type_->size); }

const uint8_t* Value::target(uint32_t size) const {
  const uint64_t address = peek<uint32_t>(bytes_);
  return address + size <= ram_.size() ? &ram_[address] : nullptr;
}

bool Value::has_tag() const { return bytes_ != nullptr && (type_->is(Form::optional) || type_->is(Form::variant)); }

const lang::Field* Value::contents() const {
  const auto tag = static_cast<uint32_t>(field(0).number());
  if (type_->is(Form::optional)) {
    return tag != 0 ? &type_->fields[1] : nullptr;
  }
  return tag < type_->members()->length ? type_->find(type_->members()->fields[tag].name) : nullptr;
}

// A slot of a pool has an item while its generation is odd.
uint32_t Value::entry_of(uint32_t index) const {
  if (type_->is(Form::table)) {
    return index;
  }
  const Value slots = field(0);
  uint32_t slot = 0;
  for (uint32_t found = 0; slot < slots.part_count(); ++slot) {
    if ((slots.part(slot).field(0).number() & 1) != 0 && found++ == index) {
      break;
    }
  }
  return slot;
}

bool Value::has_fields() const {
  if (has_tag() && contents() != nullptr) {
    return field(*contents()).has_fields();
  }
  return type_->is(TypeKind::record) && !type_->is_container();
}

uint32_t Value::part_count() const {
  if (has_tag()) {
    return contents() != nullptr ? field(*contents()).part_count() : 0;
  }
  if (bytes_ != nullptr && type_->is_container()) {
    const Value entries = field(0);
    uint32_t count = 0;
    for (uint32_t entry = 0; entry < entries.part_count(); ++entry) {
      count += type_->is(Form::table) ? 1 : entries.part(entry).field(0).number() & 1;
    }
    return count;
  }
  if (type_->is(Form::handle) || type_->is(Form::task)) {
    return 0;
  }
  switch (bytes_ == nullptr ? TypeKind::nothing : type_->kind) {
    case TypeKind::record: return static_cast<uint32_t>(type_->fields.size());
    case TypeKind::array: return type_->length;
    case TypeKind::list: return std::min(peek<uint32_t>(bytes_), type_->length);
    case TypeKind::slice: return target(8) != nullptr ? std::min(peek<uint32_t>(target(8) + 4), max_ram) : 0;
    default: return 0;
  }
}

Value Value::part(uint32_t index) const {
  if (has_tag()) {
    return field(*contents()).part(index);
  }
  if (type_->is_container()) {
    return field(0).part(entry_of(index)).field(1);
  }
  if (has_fields()) {
    const lang::Type* target = type_->fields[index].refers_to;
    return target != nullptr ? at(*target, static_cast<uint32_t>(field(index).number()), ram_) : field(index);
  }
  const uint64_t offset = uint64_t{index} * type_->item->size;
  if (type_->is(TypeKind::slice)) {
    return at(*type_->item, peek<uint32_t>(target(8)) + offset, ram_);
  }
  return {*type_->item, bytes_ + offset + (type_->is(TypeKind::list) ? count_size : 0), ram_};
}

std::string Value::path_to_part(const std::string& whole, uint32_t index) const {
  if (has_tag()) {
    return field(*contents()).path_to_part(fmt::format("{}.{}", whole, contents()->name), index);
  }
  if (type_->is_container()) {
    const lang::Field& entries = type_->fields[0];
    return fmt::format("{}.{}[{}].{}", whole, entries.name, entry_of(index), entries.type->item->fields[1].name);
  }
  return whole + (has_fields() ? "." : "") + part_name(index);
}

std::string Value::part_name(uint32_t index) const {
  if (has_tag()) {
    return field(*contents()).part_name(index);
  }
  if (type_->is_container()) {
    return fmt::format("[{}]", type_->is(Form::pool) ? fmt::format("#{}", entry_of(index))
                                                     : field(0).part(index).field(0).describe({}));
  }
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
    line += "<outside RAM>";
  } else if (type_->is_text()) {
    line += lang::quote_string(text());
  } else if (type_->is(TypeKind::record)) {
    append_record(line, program);
  } else if (type_->item != nullptr) {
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

void Value::append_record(std::string& line, const Program& program) const {
  switch (type_->form) {
    case Form::optional: contents() != nullptr ? field(1).append_to(line, program) : void(line += "none"); break;
    case Form::variant:
      field(0).append_to(line, program);
      if (contents() != nullptr) {
        append_parts(line, program);
      }
      break;
    case Form::handle:
      line += field(1).number() == 0 ? "<not set>" : fmt::format("<handle #{}>", field(0).number());
      break;
    case Form::task: line += field(0).number() == 0 ? "<not set>" : fmt::format("<run {}>", field(0).number()); break;
    case Form::closure: line += type_->routine->name; break;
    default: append_parts(line, program);
  }
}

void Value::append_parts(std::string& line, const Program& program) const {
  const uint32_t count = part_count();
  const bool is_payload = type_->is(Form::variant);
  line += is_payload ? "(" : has_fields() ? "{ " : "[";
  for (uint32_t index = 0; index < count; ++index) {
    line += index > 0 ? ", " : "";
    if (line.size() >= summary_room) {
      line += has_fields() ? "..." : fmt::format("... {} in all", count);
      break;
    }
    if (const std::string name = has_fields() || type_->is_container() ? part_name(index) : ""; !name.empty()) {
      line += (has_fields() ? name : name.substr(1, name.size() - 2)) + ": ";
    }
    part(index).append_to(line, program);
  }
  line += is_payload ? ")" : has_fields() ? " }" : "]";
}

}  // namespace mote
