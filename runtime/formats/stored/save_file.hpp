// A player's progress as the bytes of a save file.
#pragma once

#include <variant>

#include "core/save_data.hpp"

namespace mote {

inline constexpr size_t max_save_file_size = 16U << 20;

enum class SaveProblem { damaged, newer };

Bytes encode_save(const SaveData& save);

// The data that it gives is well formed.
std::variant<SaveData, SaveProblem> decode_save(ByteView bytes);

}  // namespace mote
