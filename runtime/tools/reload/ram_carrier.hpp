// Carries a running cart's variables and tasks over to a new build of it.
#pragma once

#include <vector>

#include "core/diagnostic.hpp"
#include "tools/loading/loaded_cart.hpp"

namespace mote {

// Both carts have a SymbolMap, and `new_ram` is as it is at power-on. Gives notes on what could not go on as it was.
std::vector<Diagnostic> carry_ram(const LoadedCart& before, const Bytes& old_ram, const LoadedCart& after,
                                  Bytes& new_ram);

}  // namespace mote
