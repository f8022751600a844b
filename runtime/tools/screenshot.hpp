// The picture that a machine shows, as a PNG that can be told from a map or a label of the same size.
#pragma once

#include "core/machine.hpp"

namespace mote {

Bytes take_screenshot(const Cart& cart, const Machine& machine);

// Whether `file` came from `take_screenshot`, and has not been edited since.
bool is_screenshot(ByteView file);

}  // namespace mote
