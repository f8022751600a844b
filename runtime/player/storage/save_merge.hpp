// Compares saves, so that two consoles can share one and a new version of a cart can take one over.
#pragma once

#include <optional>

#include "core/save_data.hpp"

namespace mote {

// Whether `newer` gives another shape to any variable that `older` has.
bool reshapes(const SaveData& older, const SaveData& newer);

// Each of `variables`, as a cart that has them reads it from `save`.
SaveData as_read_from(const SaveData& save, SaveData variables);

// `ours`, with what `theirs` has changed since both were `base`. Nothing if both have changed the same part, since a
// mixture of two games is neither. The fields of a struct are parts of their own, and any other value is one part.
std::optional<SaveData> combine_changes(const SaveData& base, SaveData ours, const SaveData& theirs);

}  // namespace mote
