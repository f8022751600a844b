#include "core/trigonometry.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>

#include "core/arithmetic.hpp"

namespace mote {
namespace {

constexpr int32_t quarter_turn = fix_one / 4;

// The series below work with 30 bits after the point.
constexpr int precision = 30;
constexpr int64_t precise_one = int64_t{1} << precision;
constexpr int64_t precise_half_pi = 1'686'629'713;

// The sine of `turns`, from 0 to a quarter, by its Taylor series.
int32_t quarter_sine(int32_t turns) {
  const int64_t radians = precise_half_pi * turns / quarter_turn;
  const int64_t square = radians * radians >> precision;
  int64_t sum = precise_one;
#pragma GCC unroll 5
  for (const int64_t divisor : {10 * 11, 8 * 9, 6 * 7, 4 * 5, 2 * 3}) {
    sum = precise_one - (sum * square >> precision) / divisor;
  }
  return static_cast<int32_t>((sum * radians + (int64_t{1} << 43)) >> 44);
}

// The angle, up to an eighth of a turn, whose tangent is rise / run. Euler's series gains a bit with each term.
int32_t eighth_angle(int64_t rise, int64_t run) {
  const int64_t tangent = (rise << precision) / run;
  const int64_t square = tangent * tangent >> precision;
  const int64_t ratio = (square << precision) / (precise_one + square);
  int64_t term = (tangent << precision) / (precise_one + square);
  int64_t radians = 0;
  for (int64_t n = 2; term > 256; n += 2) {
    radians += term;
    term = (term * ratio >> precision) * n / (n + 1);
  }
  return static_cast<int32_t>((radians * quarter_turn + precise_half_pi / 2) / precise_half_pi);
}

}  // namespace

int32_t fix_sin(int32_t turns) {
  const int32_t within_half = turns & (2 * quarter_turn - 1);
  const int32_t size = quarter_sine(within_half <= quarter_turn ? within_half : 2 * quarter_turn - within_half);
  return (turns & 2 * quarter_turn) != 0 ? -size : size;
}

int32_t fix_cos(int32_t turns) { return fix_sin(arithmetic::add(turns, quarter_turn)); }

int32_t fix_angle(int32_t x, int32_t y) {
  const int64_t across = std::abs(int64_t{x});
  const int64_t down = std::abs(int64_t{y});
  if (across == 0 && down == 0) {
    return 0;
  }
  int32_t angle = down <= across ? eighth_angle(down, across) : quarter_turn - eighth_angle(across, down);
  if (x < 0) {
    angle = 2 * quarter_turn - angle;
  }
  return (y < 0 ? -angle : angle) & (fix_one - 1);
}

// Floating point only guesses, to within 1. Whole numbers decide.
uint32_t square_root(uint64_t value) {
  uint64_t root = std::min<uint64_t>(static_cast<uint64_t>(std::sqrt(static_cast<double>(value))), UINT32_MAX);
  root -= root * root > value ? 1 : 0;
  return static_cast<uint32_t>(value - root * root > 2 * root ? root + 1 : root);
}

}  // namespace mote
