#include "lang/tree/types.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace mote::lang {
namespace {

constexpr size_t max_name_size = 200;

uint64_t round_up(uint64_t size, uint32_t alignment) { return (size + alignment - 1) / alignment * alignment; }

// A size too large for RAM stays too large, and the checker refuses it.
uint32_t capped(uint64_t size) { return static_cast<uint32_t>(std::min<uint64_t>(size, INT32_MAX)); }

void contain(Type& whole, const Type& part) {
  whole.alignment = std::max(whole.alignment, part.alignment);
  whole.borrows = whole.borrows || part.borrows;
  whole.savable = whole.savable && part.savable;
  whole.comparable = whole.comparable && part.comparable;
  whole.has_defaults = whole.has_defaults || part.has_defaults;
  whole.depth = std::max(whole.depth, part.depth + 1);
  whole.weight += part.weight;
}

Type sequence_of(Type::Kind kind, std::string name, const Type* item, uint32_t length) {
  const uint32_t header = kind == Type::Kind::array ? 0 : count_size;
  Type type{.kind = kind, .name = std::move(name), .alignment = std::max(header, 1U), .length = length, .item = item};
  contain(type, *item);
  type.size = capped(round_up(header + uint64_t{length} * item->size, type.alignment));
  return type;
}

std::string spell(Passing passing) { return (passing.by_reference ? "ref " : "") + passing.type->name; }

}  // namespace

const Field* Type::find(std::string_view field) const {
  const auto found = positions.find(field);
  return found == positions.end() ? nullptr : &fields[found->second];
}

std::vector<std::string_view> Type::field_names() const {
  std::vector<std::string_view> names(fields.size());
  std::transform(fields.begin(), fields.end(), names.begin(), [](const Field& field) { return field.name; });
  return names;
}

bool Type::add_member(std::string_view member) {
  if (!positions.emplace(member, length).second) {
    return false;
  }
  fields.push_back({.name = member, .offset = length++});
  size = alignment = length <= 256 ? 1 : 4;
  ++weight;
  return true;
}

bool Type::add_field(std::string_view field, const Type* type) {
  if (!positions.emplace(field, fields.size()).second) {
    return false;
  }
  const uint64_t end = fields.empty() ? 0 : uint64_t{fields.back().offset} + fields.back().type->size;
  fields.push_back({field, type, capped(round_up(end, type->alignment))});
  contain(*this, *type);
  size = capped(round_up(uint64_t{fields.back().offset} + type->size, alignment));
  return true;
}

Types::Types() {
  using Kind = Type::Kind;
  const auto basic = [&](Kind kind, const char* name, uint32_t size) {
    return &types_.emplace_back(Type{.kind = kind, .name = name, .size = size, .alignment = size});
  };
  nothing = basic(Kind::nothing, "nothing", 1);
  integer = basic(Kind::integer, "int", 4);
  fix = basic(Kind::fix, "fix", 4);
  boolean = basic(Kind::boolean, "bool", 1);
  u8 = basic(Kind::u8, "u8", 1);
  i16 = basic(Kind::i16, "i16", 2);
  coord = basic(Kind::coord, "coord", 4);
  str = &types_.emplace_back(Type{.kind = Kind::str, .name = "str", .item = u8, .borrows = true, .savable = false});
}

Type* Types::declare(Type::Kind kind, std::string_view name) {
  return &types_.emplace_back(Type{.kind = kind, .name = std::string(name), .size = 1, .alignment = 1});
}

const Type* Types::intern(Key key, const auto& make) {
  const Type*& type = interned_[std::move(key)];
  if (type == nullptr) {
    Type& made = types_.emplace_back(make());
    made.name = shortened_name(std::move(made.name));
    type = &made;
  }
  return type;
}

const Type* Types::array(const Type* item, uint32_t length, const Type* key) {
  return intern({Type::Kind::array, length, {{item}, {key}}}, [&] {
    const std::string name = fmt::format("[{}; {}]", item->name, key != nullptr ? key->name : std::to_string(length));
    Type type = sequence_of(Type::Kind::array, name, item, length);
    type.key = key;
    type.weight += key != nullptr ? length : 0;
    return type;
  });
}

const Type* Types::list(const Type* item, uint32_t capacity) {
  return intern({Type::Kind::list, capacity, {{item}}}, [&] {
    return sequence_of(Type::Kind::list, fmt::format("list[{}; {}]", item->name, capacity), item, capacity);
  });
}

const Type* Types::buffer(uint32_t capacity) {
  return intern({Type::Kind::buffer, capacity, {}},
                [&] { return sequence_of(Type::Kind::buffer, fmt::format("string[{}]", capacity), u8, capacity); });
}

const Type* Types::slice(const Type* item, bool writable) {
  return intern({Type::Kind::slice, 0, {{item, writable}}}, [&] {
    return Type{.kind = Type::Kind::slice,
                .name = fmt::format("{}[{}]", writable ? "ref " : "", item->name),
                .item = item,
                .writable = writable,
                .borrows = true,
                .savable = false,
                .comparable = false};
  });
}

const Type* Types::function(const std::vector<Passing>& parameters, Passing result) {
  std::vector<Passing> all = parameters;
  all.push_back(result);
  return intern({Type::Kind::function, 0, all}, [&] {
    std::string name;
    for (const Passing parameter : parameters) {
      name += (name.empty() ? "" : ", ") + spell(parameter);
    }
    return Type{.kind = Type::Kind::function,
                .name = "fn(" + name + ")" + (result.type == nothing ? "" : " -> " + spell(result)),
                .savable = false,
                .parameters = parameters,
                .result = result};
  });
}

const Type* Types::read_as(const Type* type) const {
  return type == u8 || type == i16 || type == coord ? integer : type;
}

std::string shortened_name(std::string name) {
  return name.size() > max_name_size ? name.substr(0, max_name_size) + "..." : std::move(name);
}

Shape shape_of(const Type& type, const std::function<uint32_t(const Type&)>& number_target) {
  Shape shape{.size = type.size};
  const Type* named = type.is(Type::Kind::enumeration) ? &type : type.key;
  if (named != nullptr) {
    for (const Field& member : named->fields) {
      shape.names.emplace_back(member.name);
    }
  }
  switch (type.kind) {
    case Type::Kind::fix: shape.kind = Shape::Kind::fix; break;
    case Type::Kind::boolean: shape.kind = Shape::Kind::boolean; break;
    case Type::Kind::u8: shape.kind = Shape::Kind::u8; break;
    case Type::Kind::i16: shape.kind = Shape::Kind::i16; break;
    case Type::Kind::enumeration: shape.kind = Shape::Kind::enumeration; break;
    case Type::Kind::buffer:
      shape.kind = Shape::Kind::buffer;
      shape.length = type.length;
      break;
    case Type::Kind::array:
    case Type::Kind::list:
      shape.kind = type.is(Type::Kind::array) ? Shape::Kind::array : Shape::Kind::list;
      shape.length = type.length;
      shape.parts = {shape_of(*type.item, number_target)};
      break;
    case Type::Kind::record:
      shape.kind = Shape::Kind::record;
      // What a pool or a table works out from its list is left out, so that carrying makes it work that out again.
      for (const Field& field : std::span(type.fields).first(type.is_container() ? 1 : type.fields.size())) {
        Shape& part =
            shape.parts.emplace_back(field.refers_to != nullptr ? Shape{.kind = Shape::Kind::reference,
                                                                        .length = number_target(*field.refers_to)}
                                                                : shape_of(*field.type, number_target));
        part.name = type.is(Type::Form::entry) && field.offset == 0 ? tag_field : field.name;
        part.offset = field.offset;
      }
      break;
    case Type::Kind::str: shape.kind = Shape::Kind::text; break;
    case Type::Kind::slice:
      shape.kind = Shape::Kind::slice;
      shape.length = number_target(*type.item);
      break;
    case Type::Kind::function:
      shape.kind = Shape::Kind::function;
      shape.names = {type.name};
      break;
    default: shape.kind = Shape::Kind::integer;
  }
  return shape;
}

}  // namespace mote::lang
