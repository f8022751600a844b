// Says what a file that is dropped on the window asks for: a save or a map for the cart that is playing, or another
// cart.
#pragma once

#include <string>

namespace mote {

bool is_meant_as_save(const std::string& path);

// False for a cart. Throws a Refusal for a file that can be neither.
bool is_meant_as_map(const std::string& path);

}  // namespace mote
