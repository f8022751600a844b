// Asks a cart whether its map can be played, and puts the answer into words.
#pragma once

#include <string>
#include <vector>

#include "core/diagnostic.hpp"
#include "core/map_report.hpp"
#include "tools/loading/loaded_cart.hpp"

namespace mote {

struct MapCheck {
  MapReport report;
  // Errors, then warnings. Findings with the same words share one, and past a screenful the rest are only counted.
  std::vector<Diagnostic> diagnostics;
  std::vector<std::string> printed;  // by the cart
  size_t errors = 0;
  size_t warnings = 0;
};

// Runs the cart's `check_map` on a scratch machine. A cart without one finds nothing, and a fault counts as an error.
MapCheck check_map(const LoadedCart& loaded);

// None for a map that came inside a bundled or packed cart, which has been checked before.
std::vector<Diagnostic> map_errors(const LoadedCart& loaded);

// Throws a Refusal with those errors, if there are any.
void refuse_map_with_errors(const LoadedCart& loaded);

}  // namespace mote
