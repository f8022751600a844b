// Finds whether a cart takes the parameters that it is given.
#pragma once

#include "core/parameter.hpp"
#include "tools/loading/loaded_cart.hpp"

namespace mote {

// Throws a Refusal that lists the cart's parameters, unless it offers each of these and the value is in range.
void check_parameters(const LoadedCart& loaded, const ParameterValues& values);

}  // namespace mote
