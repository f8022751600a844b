// System calls for angles, roots and random numbers.
#include <algorithm>
#include <array>

#include "core/arithmetic.hpp"
#include "core/system_call.hpp"
#include "core/trigonometry.hpp"

namespace mote {
namespace {

int32_t sine(Context& /*context*/, int32_t turns) { return fix_sin(turns); }
int32_t cosine(Context& /*context*/, int32_t turns) { return fix_cos(turns); }
int32_t angle_of(Context& /*context*/, int32_t x, int32_t y) { return fix_angle(x, y); }

uint32_t root(Context& context, int32_t value) {
  if (value < 0) {
    context.fail("`sqrt` of a negative number");
    return 0;
  }
  return square_root(static_cast<uint64_t>(value) * fix_one);
}

uint32_t length_of(Context& /*context*/, int32_t x, int32_t y) {
  const uint64_t square = static_cast<uint64_t>(int64_t{x} * x) + static_cast<uint64_t>(int64_t{y} * y);
  return std::min<uint32_t>(square_root(square), INT32_MAX);
}

// SplitMix64: any seed is a good one.
int64_t random_below(Context& context, int32_t limit) {
  uint64_t bits = context.machine.random_state += 0x9E3779B97F4A7C15;
  bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9;
  bits = (bits ^ bits >> 27) * 0x94D049BB133111EB;
  bits ^= bits >> 31;
  return static_cast<int64_t>(bits >> 32) * std::max(limit, 0) >> 32;
}

void seed_random(Context& context, int32_t seed) { context.machine.random_state = static_cast<uint32_t>(seed); }

constexpr std::array calls{
    system_call<sine>("fn sin(turns: fix) -> fix", 8, "The sine. Angles are in turns: 0 points right and 0.25 down."),
    system_call<cosine>("fn cos(turns: fix) -> fix", 8, "The cosine."),
    system_call<angle_of>("fn angle_of(x: fix, y: fix) -> fix", 30, "The angle of a vector, from 0 up to 1."),
    system_call<length_of>("fn length_of(x: fix, y: fix) -> fix", 20, "The length of a vector, without overflow."),
    system_call<root>("fn sqrt(value: fix) -> fix", 20, "The square root. A negative value is a fault."),
    system_call<random_below>("fn random(limit: int) -> int", 4,
                              "A whole number from 0 up to but not including `limit`; 0 if there is none."),
    system_call<random_below>("fn random_fix(limit: fix = 1) -> fix", 4,
                              "A fix from 0 up to but not including `limit`."),
    system_call<seed_random>("fn seed_random(seed: int)", 1, "Makes the same random numbers follow for the same seed."),
};

}  // namespace

Device math_device() { return {.title = "Mathematics", .calls = calls}; }

}  // namespace mote
