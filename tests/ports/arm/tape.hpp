// A whole run in a form that the core alone can read.
#pragma once

#include <vector>

#include "core/archive.hpp"
#include "core/cart.hpp"
#include "core/input.hpp"

namespace mote {

struct Tape {
  Cart cart;
  uint64_t seed = 0;
  std::vector<Input> frames;

  static void transfer(auto& archive, auto& self) { archive(self.cart, self.seed, self.frames); }
};

}  // namespace mote
