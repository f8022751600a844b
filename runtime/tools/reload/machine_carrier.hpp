// Makes a machine for a new build of a cart that goes on from where a machine of the old build stands.
#pragma once

#include <optional>
#include <vector>

#include "core/diagnostic.hpp"
#include "core/machine.hpp"
#include "tools/loading/loaded_cart.hpp"

namespace mote {

struct CarriedMachine {
  Machine machine;
  bool map_changed = false;
  std::vector<Diagnostic> notes;  // on what could not go on as it was
};

// `machine` must be running. `save` is for the save variables that are new. Gives nothing when the code has changed
// and a build has no SymbolMap.
std::optional<CarriedMachine> carry_machine(const LoadedCart& before, const Machine& machine, const LoadedCart& after,
                                            const SaveData& save);

}  // namespace mote
