// The machine's arithmetic, which the CPU and the compiler's constant folder share. It is defined for every input
// but a divisor of 0, and uses no floating point.
#pragma once

#include <algorithm>
#include <cstdint>

namespace mote {

inline constexpr int32_t fix_one = 1 << 16;

enum class Relation : uint8_t { equal, unequal, less, at_most, greater, at_least };

namespace arithmetic {

constexpr bool holds(Relation relation, int32_t a, int32_t b) {
  switch (relation) {
    case Relation::equal: return a == b;
    case Relation::unequal: return a != b;
    case Relation::less: return a < b;
    case Relation::at_most: return a <= b;
    case Relation::greater: return a > b;
    default: return a >= b;
  }
}

constexpr int32_t wrap(int64_t value) { return static_cast<int32_t>(value); }

template <class T>
constexpr T floor_divide(T a, T b) {
  return a / b - (a % b != 0 && (a < 0) != (b < 0) ? 1 : 0);
}

constexpr int32_t identity(int32_t a) { return a; }
constexpr int32_t add(int32_t a, int32_t b) { return wrap(int64_t{a} + b); }
constexpr int32_t subtract(int32_t a, int32_t b) { return wrap(int64_t{a} - b); }
constexpr int32_t multiply(int32_t a, int32_t b) { return wrap(int64_t{a} * b); }
// Dividing the least int by -1 would trap on x86.
constexpr int32_t divide(int32_t a, int32_t b) { return b == -1 ? subtract(0, a) : floor_divide(a, b); }
constexpr int32_t modulo(int32_t a, int32_t b) { return subtract(a, multiply(divide(a, b), b)); }
constexpr int32_t fix_multiply(int32_t a, int32_t b) { return wrap(int64_t{a} * b >> 16); }
constexpr int32_t fix_divide(int32_t a, int32_t b) { return wrap(floor_divide<int64_t>(int64_t{a} * fix_one, b)); }
constexpr int32_t bit_and(int32_t a, int32_t b) { return a & b; }
constexpr int32_t bit_or(int32_t a, int32_t b) { return a | b; }
constexpr int32_t bit_xor(int32_t a, int32_t b) { return a ^ b; }
constexpr int32_t shift_left(int32_t a, int32_t b) { return a << (b & 31); }
constexpr int32_t shift_right(int32_t a, int32_t b) { return a >> (b & 31); }
constexpr int32_t minimum(int32_t a, int32_t b) { return std::min(a, b); }
constexpr int32_t maximum(int32_t a, int32_t b) { return std::max(a, b); }
constexpr int32_t absolute(int32_t a) { return a < 0 ? subtract(0, a) : a; }
// Stops at the ends of the range, so that comparing any int with a fix gives the right answer.
constexpr int32_t to_fix(int32_t a) { return wrap(std::clamp<int64_t>(int64_t{a} * fix_one, INT32_MIN, INT32_MAX)); }

}  // namespace arithmetic
}  // namespace mote
