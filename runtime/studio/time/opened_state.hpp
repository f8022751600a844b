// A save state whose cart and machine have been checked, and may run.
#pragma once

#include "core/machine.hpp"
#include "media/state_file.hpp"

namespace mote {

// A save state, and how messages name it.
struct StateFile {
  std::string name;
  SavedState state;
};

struct OpenedState {
  VerifiedCart cart;
  Machine machine;
};

// Both throw a Refusal.
StateFile read_state(const std::string& path);
OpenedState open_state(const StateFile& file);

// Whether one plays just as the other does, on the same machine. Their names and places in the source may differ.
bool same_game(const Cart& a, const Cart& b);

}  // namespace mote
