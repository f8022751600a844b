// The stretches of a body's code in which each value is needed. The live instructions are counted in the order of the
// blocks: number N reads its operands at moment 2N, and writes its value at 2N + 1.
#pragma once

#include "lang/ir/body.hpp"

namespace mote::lang::ir {

struct Stretch {
  uint32_t start = 0;
  uint32_t end = 0;  // the first moment after it
};

// In order, and apart from each other.
using Lifetime = std::vector<Stretch>;

struct Lifetimes {
  std::vector<Value> order;          // the live instructions
  std::vector<uint32_t> moments;     // for each value, when its instruction reads
  std::vector<Lifetime> of;          // for each value; empty if nothing reads it
  std::vector<uint32_t> use_counts;  // for each value
};

Lifetimes find_lifetimes(const Body& body);

bool overlap(const Lifetime& one, const Lifetime& other);

}  // namespace mote::lang::ir
