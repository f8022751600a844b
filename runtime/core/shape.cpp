#include "core/shape.hpp"

#include <algorithm>
#include <numeric>
#include <string_view>
#include <unordered_map>

#include "core/diagnostic.hpp"

namespace mote {
namespace {

using Kind = Shape::Kind;

constexpr int64_t fix_one = 1 << 16;

bool is_number(Kind kind) {
  return kind == Kind::integer || kind == Kind::u8 || kind == Kind::i16 || kind == Kind::fix;
}
bool has_items(Kind kind) { return kind == Kind::array || kind == Kind::list; }

bool has_tag(const Shape& shape) {
  return shape.kind == Kind::record && !shape.parts.empty() && shape.parts[0].name == tag_field &&
         shape.parts[0].offset == 0;
}

// An enum that gains its first payload, or loses its last, is carried to or from the tag.
const Shape& counterpart(const Shape& shape, const Shape& other) {
  return other.kind == Kind::enumeration && has_tag(shape) ? shape.parts[0] : shape;
}

void write_number(const Shape& shape, uint8_t* target, int64_t value) {
  switch (shape.size) {
    case 1: *target = static_cast<uint8_t>(std::clamp<int64_t>(value, 0, UINT8_MAX)); break;
    case 2: poke(target, static_cast<int16_t>(std::clamp<int64_t>(value, INT16_MIN, INT16_MAX))); break;
    default: poke(target, static_cast<int32_t>(std::clamp<int64_t>(value, INT32_MIN, INT32_MAX)));
  }
}

// What 1 is worth as a `fix`.
int64_t unit_of(const Shape& shape) { return shape.kind == Kind::fix ? 1 : fix_one; }

uint32_t item_count(const Shape& shape, const uint8_t* source) {
  return shape.kind == Kind::array ? shape.length : std::min(peek<uint32_t>(source), shape.length);
}

// The new position of each old name, or -1. Where the names that remain have kept their places and their number is the
// same, the others have been renamed.
std::vector<int32_t> renumber(const std::vector<std::string>& from, const std::vector<std::string>& to) {
  std::unordered_map<std::string_view, int32_t> positions;
  for (const std::string& name : to) {
    positions.emplace(name, positions.size());
  }
  std::vector<int32_t> numbers;
  bool in_place = from.size() == to.size();
  for (const std::string& name : from) {
    const auto found = positions.find(name);
    in_place = in_place && (found == positions.end() || found->second == std::ssize(numbers));
    numbers.push_back(found == positions.end() ? -1 : found->second);
  }
  if (in_place) {
    std::iota(numbers.begin(), numbers.end(), 0);
  }
  return numbers;
}

// Carries values between two shapes. Names are matched once, however many items there are.
class Carrier {
 public:
  // `field` is the name of the innermost field that holds the value, if there is one.
  Carrier(const Shape& from, const Shape& to, const Relink& relink, std::string_view field, Losses& losses)
      : from_(counterpart(from, to)),
        to_(counterpart(to, from)),
        from_offset_(from.offset),
        to_offset_(to.offset),
        relink_(relink),
        field_(field),
        losses_(losses),
        possible_(compatible(from, to)) {
    if (!possible_) {
      lose(Loss::Kind::other_type);
    } else if (to_.kind == Kind::record) {
      match_fields();
    } else if (has_items(to.kind)) {
      parts_.emplace_back(from.parts[0], to.parts[0], relink, field, losses);
    }
    if (!to_.names.empty()) {
      renumbered_ = renumber(from_.names, to_.names);
    }
  }

  // False when there is no such value any more, so that `target` is as it was.
  bool run(const uint8_t* source, uint8_t* target) const {
    if (!possible_) {
      return false;
    }
    switch (to_.kind) {
      case Kind::record: return run_fields(source, target);
      case Kind::array:
      case Kind::list: run_items(source, target); break;
      case Kind::buffer: run_text(source, target); break;
      case Kind::enumeration: {
        const int32_t member = successor(peek_number(source, from_.size));
        if (member >= 0) {
          write_number(to_, target, member);
        }
        return member >= 0;
      }
      case Kind::boolean: *target = *source != 0 ? 1 : 0; break;
      case Kind::text:
      case Kind::slice:
      case Kind::reference:
      case Kind::function: relink_(from_, source, to_, target); break;
      default: run_number(source, target);
    }
    return true;
  }

 private:
  void match_fields() {
    std::unordered_map<std::string_view, const Shape*> fields;
    for (const Shape& field : to_.parts) {
      fields.emplace(field.name, &field);
    }
    for (const Shape& field : from_.parts) {
      if (const auto found = fields.find(field.name); found != fields.end()) {
        parts_.emplace_back(field, *found->second, relink_, field.name == tag_field ? field_ : field.name, losses_);
      } else if (!has_tag(from_)) {  // a member that is gone is a loss only to a value that is that member
        lose(Loss::Kind::gone, field.name);
      }
    }
  }

  bool run_fields(const uint8_t* source, uint8_t* target) const {
    for (const Carrier& field : parts_) {
      if (!field.run(source + field.from_offset_, target + field.to_offset_) && field.to_.name == tag_field) {
        return false;
      }
    }
    const uint32_t end = to_.parts.empty() ? 0 : to_.parts.back().offset + to_.parts.back().size;
    std::fill(target + end, target + to_.size, 0);
    return true;
  }

  [[nodiscard]] int32_t successor(uint32_t member) const {
    if (member >= renumbered_.size()) {
      return -1;
    }
    const int32_t now = renumbered_[member];
    if (now < 0) {
      lose(Loss::Kind::gone, from_.names[member]);
    } else if (from_.names[member] != to_.names[now]) {
      lose(Loss::Kind::renamed, from_.names[member], to_.names[now]);
    }
    return now;
  }

  void run_number(const uint8_t* source, uint8_t* target) const {
    const int64_t value = peek_number(source, from_.size) * unit_of(from_);
    const int64_t unit = unit_of(to_);
    write_number(to_, target, (value + (value < 0 ? -unit : unit) / 2) / unit);
    if (peek_number(target, to_.size) * unit != value) {
      lose(Loss::Kind::rounded);
    }
  }

  void run_text(const uint8_t* source, uint8_t* target) const {
    const uint32_t whole = item_count(from_, source);
    uint32_t count = std::min(whole, to_.length);
    if (count < whole) {
      lose(Loss::Kind::cut_short);
      count =
          static_cast<uint32_t>(character_start({reinterpret_cast<const char*>(source) + count_size, whole}, count));
    }
    poke(target, count);
    std::copy_n(source + count_size, count, target + count_size);
  }

  // A list closes up over an item that is gone.
  void run_items(const uint8_t* source, uint8_t* target) const {
    const Carrier& item = parts_[0];
    const uint32_t count = item_count(from_, source);
    uint32_t filled = 0;
    for (uint32_t index = 0; index < count; ++index) {
      const auto place = renumbered_.empty() ? filled : static_cast<uint32_t>(successor(index));
      if (place < to_.length) {
        const bool kept = item.run(source + first_item_offset(from_) + size_t{index} * from_.parts[0].size,
                                   target + first_item_offset(to_) + size_t{place} * to_.parts[0].size);
        filled += kept || to_.kind == Kind::array ? 1 : 0;
      } else if (renumbered_.empty()) {
        lose(Loss::Kind::cut_short);
      }
    }
    if (to_.kind == Kind::list) {
      poke(target, std::min(filled, to_.length));
    }
  }

  void lose(Loss::Kind kind, std::string_view name = {}, std::string_view new_name = {}) const {
    const Loss loss{kind, field_, name, new_name};
    if (losses_.size() < max_losses && std::find(losses_.begin(), losses_.end(), loss) == losses_.end()) {
      losses_.push_back(loss);
    }
  }

  const Shape& from_;
  const Shape& to_;
  uint32_t from_offset_;
  uint32_t to_offset_;
  const Relink& relink_;
  std::string_view field_;
  Losses& losses_;
  bool possible_;
  std::vector<Carrier> parts_;
  std::vector<int32_t> renumbered_;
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
  return counterpart(from, to).kind == counterpart(to, from).kind || (is_number(from.kind) && is_number(to.kind));
}

Losses carry(const Shape& from, const uint8_t* source, const Shape& to, uint8_t* target, const Relink& relink) {
  Losses losses;
  Carrier(from, to, relink, {}, losses).run(source, target);
  return losses;
}

}  // namespace mote
