// The passes. Each takes a tidy body, and leaves one that does the same, faults included.
#pragma once

#include <deque>
#include <map>
#include <memory>

#include "lang/ir/effects.hpp"

namespace mote::lang::ir {

// What the passes may know of a routine that has been through them.
struct Callee {
  const Routine* routine = nullptr;
  Writes::Reach reach = Writes::Reach::anything;
  std::unique_ptr<Body> body;  // only if it is small enough to inline anywhere
  uint32_t size = 0;           // in live instructions
};

// The rest of the program.
struct Surroundings {
  std::deque<Callee> callees;              // by the routine's index
  std::map<uint32_t, ByteView> constants;  // the constant tables, by address
  // In instructions, for the whole program, since a few lines can ask for a great deal.
  size_t inlining_room = 2'000'000;
  size_t keeping_room = 150'000;  // for the callees' bodies
};

enum class Effort : uint8_t {
  plain,      // no pass runs
  registers,  // only moves variables to registers, which never needs many more of them than the source has names
  full,
};

// Runs the passes in their order, and leaves the instructions that are needed live.
void optimise(Body& body, Surroundings& surroundings, Effort effort);

// Works out what an optimised body's callers need to know of it.
void describe_callee(const Body& body, Callee& callee, size_t& keeping_room);

// Those that give a bool say whether they have changed anything.

// Puts the bodies of small routines in place of their calls.
bool inline_calls(Body& body, Surroundings& surroundings, bool into_itself);
// Moves the numbers and the small structs whose addresses go nowhere to registers.
bool promote_objects(Body& body);
// Works out constants, and uses an earlier result or a value that was just stored in place of making it again.
void simplify(Body& body, const Surroundings& surroundings);
// Sends each way into a test whose outcome is known on that way straight to its goal. It leaves objects to promote.
bool thread_jumps(Body& body);
// Moves what is the same in every round of a loop to before the loop.
bool hoist_invariants(Body& body);
// Drops the range checks that are sure to pass.
void prove_ranges(Body& body);
// Finds which instructions are live.
void find_live_code(Body& body);

}  // namespace mote::lang::ir
