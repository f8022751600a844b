#include "player/storage/save_merge.hpp"

#include <algorithm>

namespace mote {
namespace {

bool combine_part(const Shape& shape, const uint8_t* base, uint8_t* ours, const uint8_t* theirs) {
  if (shape.kind == Shape::Kind::record) {
    return std::all_of(shape.parts.begin(), shape.parts.end(), [&](const Shape& field) {
      return combine_part(field, base + field.offset, ours + field.offset, theirs + field.offset);
    });
  }
  const auto same = [&](const uint8_t* one, const uint8_t* other) { return std::equal(one, one + shape.size, other); };
  if (same(ours, base)) {
    std::copy_n(theirs, shape.size, ours);
  }
  return same(ours, theirs) || same(theirs, base);
}

}  // namespace

bool reshapes(const SaveData& older, const SaveData& newer) {
  const SaveIndex index(older);
  return std::any_of(newer.begin(), newer.end(), [&](const SavedValue& value) {
    const SavedValue* before = index.find(value.name, value.shape);
    return before != nullptr && before->shape != value.shape;
  });
}

SaveData as_read_from(const SaveData& save, SaveData variables) {
  const SaveIndex index(save);
  for (SavedValue& variable : variables) {
    if (const SavedValue* value = index.find(variable.name, variable.shape)) {
      carry(value->shape, value->bytes.data(), variable.shape, variable.bytes.data());
    }
  }
  return variables;
}

std::optional<SaveData> combine_changes(const SaveData& base, SaveData ours, const SaveData& theirs) {
  const SaveIndex bases(base);
  const SaveIndex others(theirs);
  for (SavedValue& value : ours) {
    const SavedValue* before = bases.find(value.name, value.shape);
    const SavedValue* other = others.find(value.name, value.shape);
    if (other != nullptr &&
        (before == nullptr || before->shape != value.shape || other->shape != value.shape ||
         !combine_part(value.shape, before->bytes.data(), value.bytes.data(), other->bytes.data()))) {
      return std::nullopt;
    }
  }
  return ours;
}

}  // namespace mote
