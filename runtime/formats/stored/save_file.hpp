// A player's progress as the bytes of a save file.
#pragma once

#include <variant>

#include "core/save_data.hpp"

namespace mote {

inline constexpr size_t max_save_file_size = 16U << 20;

enum class SaveProblem { damaged, newer };

// Why a save was set aside.
enum class AsideReason : uint8_t { none, rewind, loaded_state, changed_cart, other_console, replaced, renamed };

// It follows the save in every file that a console keeps, but for those of Mote 0.1. A reader may ignore it.
struct SaveLabel {
  AsideReason reason = AsideReason::none;
  uint64_t order = 0;  // greater for a save that was set aside later, whatever the clock said
  int64_t time = 0;    // when it was set aside, in seconds since 1970

  bool operator==(const SaveLabel&) const = default;
  static void transfer(auto& archive, auto& self) { archive(self.reason, self.order, self.time); }
};

Bytes encode_save(const SaveData& save);
Bytes encode_save(const SaveData& save, const SaveLabel& label);

// The data that it gives is well formed.
std::variant<SaveData, SaveProblem> decode_save(ByteView bytes);
std::optional<SaveLabel> decode_save_label(ByteView bytes);

}  // namespace mote
