// A player's progress: the cart's `save` variables, each with its name and shape.
#pragma once

#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "core/program.hpp"

namespace mote {

struct SavedValue {
  std::string name;
  Shape shape;
  Bytes bytes;

  bool operator==(const SavedValue&) const = default;
  static void transfer(auto& archive, auto& self) { archive(self.name, self.shape, self.bytes); }
};

using SaveData = std::vector<SavedValue>;

bool well_formed(const SaveData& save);

SaveData capture_save(const Program& program, const Bytes& ram);

// Finds the values of a save, which must outlive it.
class SaveIndex {
 public:
  explicit SaveIndex(const SaveData& save);

  // Of the values with that name, the one that suits the shape best. Null when there is none.
  [[nodiscard]] const SavedValue* find(std::string_view name, const Shape& shape) const;

 private:
  std::unordered_multimap<std::string_view, const SavedValue*> values_;
};

struct VariableLoss {
  std::string_view variable;
  Loss loss;
};

// Sets each save variable from the stored value of the same name, as far as that can be carried over.
std::vector<VariableLoss> restore_save(const Program& program, const SaveData& save, Bytes& ram);

// `newer`, with the values of `older` that it does not replace. So a version of a cart that drops a variable, or
// gives its name to another kind of thing, loses nothing for a version that has it.
SaveData merge_saves(const SaveData& older, SaveData newer);

}  // namespace mote
