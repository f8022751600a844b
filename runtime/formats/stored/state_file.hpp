// The save state: a machine with the cart that made it, so that it opens whatever has become of that cart.
#pragma once

#include <string>

#include "core/archive.hpp"

namespace mote {

inline constexpr size_t max_state_size = 32U << 20;  // bytes, of the file and of its contents before compression

// Each part is for its reader to check.
struct SavedState {
  Bytes cart;
  Bytes snapshot;
  std::string replay;  // the text of one that leads to the snapshot, or nothing
  int64_t time = 0;    // when it was saved, in seconds since 1970

  bool operator==(const SavedState&) const = default;
  static void transfer(auto& archive, auto& self) { archive(self.cart, self.snapshot, self.replay, self.time); }
};

// Refuses a state that is too large.
Bytes encode_state(const SavedState& state);

// Refuses another kind of file, a damaged state and one of a newer format.
SavedState decode_state(const std::string& file, ByteView bytes);

[[noreturn]] void refuse_malformed_state(const std::string& file);

}  // namespace mote
