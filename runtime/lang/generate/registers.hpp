// Gives each live value of a body one of the function's registers, with as few moves between them as it can.
#pragma once

#include <optional>

#include "lang/ir/body.hpp"

namespace mote::lang::ir {

// It holds no value, so it can break a cycle of moves.
inline constexpr int spare_register = 255;

struct Allocation {
  static constexpr int16_t unused = -1;

  std::vector<int16_t> registers;  // for each value; `unused` if nothing reads it
  // For each call, its first argument's register. All that lives through the call is below that.
  std::unordered_map<Value, int> windows;
};

// Gives the value for which there was no room, if that is so. The body's instructions must have been selected.
std::optional<Value> allocate_registers(const Body& body, Allocation& allocation);

}  // namespace mote::lang::ir
