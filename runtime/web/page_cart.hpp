// A cart as a page carries it. Its places in the source would take a third of its compressed size, so each instruction
// keeps only a file and a line: for inlined code, those of the call that it stands in for.
#pragma once

#include <optional>

#include "core/cart.hpp"

namespace mote {

Bytes to_page_bytes(const Cart& cart);
std::optional<Cart> from_page_bytes(ByteView bytes);

}  // namespace mote
