// The machine's angles and roots, against the C library's.
#include "core/trigonometry.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <random>

namespace mote {
namespace {

constexpr double steps_in_one = 65536;
constexpr double radians_in_step = 2 * std::numbers::pi / steps_in_one;

TEST_CASE("every sine and cosine is the nearest fix, give or take a hundredth of a step") {
  double worst = 0;
  for (int32_t turns = -65536; turns <= 65536; ++turns) {
    worst = std::max({worst, std::abs(fix_sin(turns) - steps_in_one * std::sin(turns * radians_in_step)),
                      std::abs(fix_cos(turns) - steps_in_one * std::cos(turns * radians_in_step))});
  }
  CHECK(worst < 0.51);
  CHECK(fix_sin(INT32_MIN) == 0);
  CHECK(fix_cos(INT32_MAX) == 65536);
}

TEST_CASE("the angle of a vector of any size is the nearest fix, give or take a hundredth of a step") {
  std::mt19937 random(1);
  const auto coordinate = [&] {
    const auto bits = static_cast<int32_t>(random());
    return bits >> random() % 32;
  };
  double worst = 0;
  int outside = 0;
  for (int round = 0; round < 100'000; ++round) {
    const int32_t x = coordinate();
    const int32_t y = coordinate();
    const int32_t angle = fix_angle(x, y);
    outside += angle < 0 || angle >= 65536 ? 1 : 0;
    worst = std::max(worst, std::abs(std::remainder(angle - std::atan2(y, x) / radians_in_step, steps_in_one)));
  }
  CHECK(outside == 0);
  CHECK(worst < 0.51);
  CHECK(fix_angle(INT32_MIN, INT32_MIN) == 40960);
}

TEST_CASE("a square root is rounded down, on both sides of each square") {
  CHECK(square_root(0) == 0);
  CHECK(square_root(UINT64_MAX) == UINT32_MAX);
  for (uint64_t root = 1; root <= UINT32_MAX; root += 1 + root / 50) {
    REQUIRE(square_root(root * root) == root);
    REQUIRE(square_root(root * root - 1) == root - 1);
  }
}

}  // namespace
}  // namespace mote
