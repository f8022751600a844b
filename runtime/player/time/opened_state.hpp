// A save state whose cart and machine have been checked, and may run.
#pragma once

#include "core/machine.hpp"
#include "formats/stored/state_file.hpp"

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

// Throws a Refusal.
OpenedState open_state(const StateFile& file);

// The state's machine as one for `cart`, if that plays just as the state's own cart does. Their names and places in the
// source may differ, and so may the spare RAM that a reload adds, while it is unused.
std::optional<Machine> machine_for(const VerifiedCart& cart, const OpenedState& state);

}  // namespace mote
