// What an instruction may do besides giving its value: fault, or write memory that another one reads.
#pragma once

#include "lang/ir/body.hpp"

namespace mote::lang::ir {

// Whether it must run even if nothing uses its value.
bool has_effect(const Body& body, const Instruction& instruction);

// The bytes that an access may touch.
struct Region {
  Value root = zero;  // the address that they count from: 0, an object's, or one that is not known while compiling
  int64_t start = 0;
  int64_t end = 0;
  // Of an item of an array, it is only `size` bytes in every `stride`.
  uint32_t size = 0;
  uint32_t stride = 0;
};

Region region_of(const Body& body, Address address, uint32_t size);
inline Region region_of(const Body& body, const Instruction& access) {
  return region_of(body, {access.a, access.number}, access.width);
}

struct Writes {
  // A call writes `video` memory, or `anything` but the objects that do not escape.
  enum class Reach : uint8_t { nothing, region, video, anything };

  Reach reach = Reach::nothing;
  Region region;
};

// For a call of a routine this is `anything`, or what its `number` says once the routine is known.
Writes writes_of(const Body& body, const Instruction& instruction);
int32_t call_number_for(Writes::Reach reach);
// What the body writes outside its own frame.
Writes::Reach reach_of(const Body& body);

// Whether it may change what a load of that region gives.
bool may_change(const Body& body, const Writes& writes, const Region& region, bool is_steady);

}  // namespace mote::lang::ir
