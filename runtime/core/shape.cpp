#include "core/shape.hpp"

#include <algorithm>
#include <string_view>
#include <unordered_map>

namespace mote {
namespace {

using Kind = Shape::Kind;

bool is_whole(Kind kind) { return kind == Kind::integer || kind == Kind::u8 || kind == Kind::i16; }
bool has_items(Kind kind) { return kind == Kind::array || kind == Kind::list; }

int32_t read_number(const Shape& shape, const uint8_t* source) {
  switch (shape.size) {
    case 1: return *source;
    case 2: return peek<int16_t>(source);
    default: return peek<int32_t>(source);
  }
}

void write_number(const Shape& shape, uint8_t* target, int32_t value) {
  switch (shape.size) {
    case 1: *target = static_cast<uint8_t>(std::clamp(value, 0, UINT8_MAX)); break;
    case 2: poke(target, static_cast<int16_t>(std::clamp(value, INT16_MIN, INT16_MAX))); break;
    default: poke(target, value);
  }
}

uint32_t item_count(const Shape& shape, const uint8_t* source) {
  return shape.kind == Kind::array ? shape.length : std::min(peek<uint32_t>(source), shape.length);
}

// Carries values between two shapes. Names are matched once, however many items there are.
class Carrier {
 public:
  Carrier(const Shape& from, const Shape& to, const Relink& relink)
      : from_(from), to_(to), relink_(relink), possible_(compatible(from, to)) {
    if (!possible_) {
      return;
    }
    std::unordered_map<std::string_view, int32_t> positions;
    if (to.kind == Kind::record) {
      for (const Shape& field : to.parts) {
        positions.emplace(field.name, positions.size());
      }
      for (const Shape& field : from.parts) {
        if (const auto found = positions.find(field.name); found != positions.end()) {
          parts_.emplace_back(field, to.parts[found->second], relink);
        }
      }
      return;
    }
    if (has_items(to.kind)) {
      parts_.emplace_back(from.parts[0], to.parts[0], relink);
    }
    if (to.names.empty()) {
      return;
    }
    for (const std::string& name : to.names) {
      positions.emplace(name, positions.size());
    }
    for (const std::string& name : from.names) {
      const auto found = positions.find(name);
      renumbered_.push_back(found == positions.end() ? -1 : found->second);
    }
  }

  void run(const uint8_t* source, uint8_t* target) const {
    if (!possible_) {
      return;
    }
    switch (to_.kind) {
      case Kind::record:
        for (const Carrier& field : parts_) {
          field.run(source + field.from_.offset, target + field.to_.offset);
        }
        break;
      case Kind::array:
      case Kind::list: run_items(source, target); break;
      case Kind::buffer: {
        const uint32_t count = std::min(item_count(from_, source), to_.length);
        poke(target, count);
        std::copy_n(source + count_size, count, target + count_size);
        break;
      }
      case Kind::enumeration: {
        const auto member = static_cast<uint32_t>(read_number(from_, source));
        if (member < renumbered_.size() && renumbered_[member] >= 0) {
          write_number(to_, target, renumbered_[member]);
        }
        break;
      }
      case Kind::boolean: *target = *source != 0 ? 1 : 0; break;
      case Kind::text:
      case Kind::slice:
      case Kind::reference:
      case Kind::function: relink_(from_, source, to_, target); break;
      default: write_number(to_, target, read_number(from_, source));
    }
  }

 private:
  void run_items(const uint8_t* source, uint8_t* target) const {
    const Carrier& item = parts_[0];
    const uint32_t count = item_count(from_, source);
    for (uint32_t index = 0; index < count; ++index) {
      const auto place = renumbered_.empty() ? index : static_cast<uint32_t>(renumbered_[index]);
      if (place < to_.length) {
        item.run(source + first_item_offset(from_) + size_t{index} * item.from_.size,
                 target + first_item_offset(to_) + size_t{place} * item.to_.size);
      }
    }
    if (to_.kind == Kind::list) {
      poke(target, std::min(count, to_.length));
    }
  }

  const Shape& from_;
  const Shape& to_;
  const Relink& relink_;
  bool possible_;
  std::vector<Carrier> parts_;
  std::vector<int32_t> renumbered_;  // the new position of each old name, or -1
};

}  // namespace

const Shape* find_field(const Shape& record, std::string_view name) {
  const auto found =
      std::find_if(record.parts.begin(), record.parts.end(), [&](const Shape& field) { return field.name == name; });
  return found == record.parts.end() ? nullptr : &*found;
}

bool well_formed(const Shape& shape) {
  if (shape.size == 0 || !std::all_of(shape.parts.begin(), shape.parts.end(), well_formed)) {
    return false;
  }
  switch (shape.kind) {
    case Kind::integer:
    case Kind::fix: return shape.size == 4;
    case Kind::i16: return shape.size == 2;
    case Kind::u8:
    case Kind::boolean: return shape.size == 1;
    case Kind::enumeration: return shape.size == 1 || shape.size == 4;
    case Kind::buffer: return uint64_t{count_size} + shape.length <= shape.size;
    case Kind::array:
    case Kind::list:
      return shape.parts.size() == 1 && (shape.names.empty() || shape.names.size() == shape.length) &&
             first_item_offset(shape) + uint64_t{shape.length} * shape.parts[0].size <= shape.size;
    case Kind::record: {
      uint64_t end = 0;
      for (const Shape& field : shape.parts) {
        if (field.offset < end) {
          return false;
        }
        end = uint64_t{field.offset} + field.size;
      }
      return end <= shape.size;
    }
    default: return false;
  }
}

bool compatible(const Shape& from, const Shape& to) {
  if (has_items(from.kind) && has_items(to.kind)) {
    return compatible(from.parts[0], to.parts[0]);
  }
  return from.kind == to.kind || (is_whole(from.kind) && is_whole(to.kind));
}

void carry(const Shape& from, const uint8_t* source, const Shape& to, uint8_t* target, const Relink& relink) {
  Carrier(from, to, relink).run(source, target);
}

}  // namespace mote
