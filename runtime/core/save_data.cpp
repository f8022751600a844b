#include "core/save_data.hpp"

#include <algorithm>
#include <string_view>
#include <unordered_map>

namespace mote {
namespace {

class SaveIndex {
 public:
  explicit SaveIndex(const SaveData& save) {
    for (const SavedValue& value : save) {
      values_.emplace(value.name, &value);
    }
  }

  [[nodiscard]] const SavedValue* find(std::string_view name, const Shape& shape) const {
    const auto [first, last] = values_.equal_range(name);
    const auto found =
        std::find_if(first, last, [&](const auto& entry) { return compatible(entry.second->shape, shape); });
    return found == last ? nullptr : found->second;
  }

 private:
  std::unordered_multimap<std::string_view, const SavedValue*> values_;
};

}  // namespace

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

void restore_save(const Program& program, const SaveData& save, Bytes& ram) {
  const SaveIndex index(save);
  for (const SaveVariable& variable : program.save_variables) {
    if (const SavedValue* value = index.find(variable.name, variable.shape)) {
      carry(value->shape, value->bytes.data(), variable.shape, ram.data() + variable.address);
    }
  }
}

SaveData merge_saves(const SaveData& older, SaveData newer) {
  SaveData kept;
  const SaveIndex index(newer);
  std::copy_if(older.begin(), older.end(), std::back_inserter(kept),
               [&](const SavedValue& value) { return index.find(value.name, value.shape) == nullptr; });
  newer.insert(newer.end(), kept.begin(), kept.end());
  return newer;
}

}  // namespace mote
