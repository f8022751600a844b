// The order of the passes.
#include "lang/ir/flow.hpp"
#include "lang/passes/passes.hpp"

namespace mote::lang::ir {
namespace {

constexpr int most_rounds = 4;

// Promoting one object may free another, whose address it held, as a slice or a closure does.
void promote_and_simplify(Body& body, const Surroundings& surroundings) {
  promote_objects(body);
  simplify(body, surroundings);
  for (int round = 1; round < most_rounds && promote_objects(body); ++round) {
    simplify(body, surroundings);
  }
}

}  // namespace

void optimise(Body& body, Surroundings& surroundings, Effort effort) {
  tidy(body);
  if (effort == Effort::registers) {
    promote_objects(body);
  } else if (effort == Effort::full) {
    inline_calls(body, surroundings, false);
    promote_and_simplify(body, surroundings);
    // Function values may have become known by now.
    if (inline_calls(body, surroundings, true)) {
      promote_and_simplify(body, surroundings);
    }
    for (int round = 0; round < most_rounds && thread_jumps(body); ++round) {
      promote_and_simplify(body, surroundings);
    }
    if (hoist_invariants(body)) {
      simplify(body, surroundings);
    }
    prove_ranges(body);
  }
  find_live_code(body);
}

}  // namespace mote::lang::ir
