#include "core/save_data.hpp"

#include <algorithm>

namespace mote {

SaveIndex::SaveIndex(const SaveData& save) {
  for (const SavedValue& value : save) {
    values_.emplace(value.name, &value);
  }
}

const SavedValue* SaveIndex::find(std::string_view name, const Shape& shape) const {
  const auto suitability = [&](const auto& entry) {
    return std::pair(compatible(entry.second->shape, shape), entry.second->shape == shape);
  };
  const auto [first, last] = values_.equal_range(name);
  const auto found =
      std::max_element(first, last, [&](const auto& a, const auto& b) { return suitability(a) < suitability(b); });
  return found == last ? nullptr : found->second;
}

bool well_formed(const SaveData& save) {
  return std::all_of(save.begin(), save.end(), [](const SavedValue& value) {
    return well_formed(value.shape) && value.bytes.size() == value.shape.size;
  });
}

SaveData capture_save(const Program& program, const Bytes& ram) {
  SaveData save;
  for (const SaveVariable& variable : program.save_variables) {
    const auto start = ram.begin() + variable.address;
    save.push_back({variable.name, variable.shape, Bytes(start, start + variable.shape.size)});
  }
  return save;
}

std::vector<VariableLoss> restore_save(const Program& program, const SaveData& save, Bytes& ram) {
  const SaveIndex index(save);
  std::vector<VariableLoss> losses;
  for (const SaveVariable& variable : program.save_variables) {
    if (const SavedValue* value = index.find(variable.name, variable.shape)) {
      for (const Loss& loss : carry(value->shape, value->bytes.data(), variable.shape, ram.data() + variable.address)) {
        losses.push_back({variable.name, loss});
      }
    }
  }
  return losses;
}

SaveData merge_saves(const SaveData& older, SaveData newer) {
  SaveData kept;
  const SaveIndex index(newer);
  std::copy_if(older.begin(), older.end(), std::back_inserter(kept), [&](const SavedValue& value) {
    const SavedValue* successor = index.find(value.name, value.shape);
    return successor == nullptr || !compatible(value.shape, successor->shape);
  });
  newer.insert(newer.end(), kept.begin(), kept.end());
  return newer;
}

}  // namespace mote
