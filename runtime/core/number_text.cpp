#include "core/number_text.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>

#include "core/arithmetic.hpp"

namespace mote {
namespace {

std::string padded(uint64_t value, int32_t digits) {
  const std::string text = std::to_string(value);
  return std::string(std::max(std::clamp(digits, 0, 10) - static_cast<int32_t>(text.size()), 0), '0') + text;
}

}  // namespace

std::string int_text(int32_t value, int32_t digits) {
  return (value < 0 ? "-" : "") + padded(std::abs(int64_t{value}), digits);
}

std::string fix_text(int32_t value, int32_t decimals) {
  constexpr std::array<int64_t, 6> powers{1, 10, 100, 1000, 10'000, 100'000};
  const int64_t size = std::abs(int64_t{value});
  const auto rounded = [&](int32_t places) { return (size * powers[places] + fix_one / 2) / fix_one; };
  int32_t places = std::clamp(decimals, 0, 5);
  while (decimals < 0 && places < 5 && (rounded(places) * fix_one + powers[places] / 2) / powers[places] != size) {
    ++places;
  }
  const int64_t digits = rounded(places);
  std::string text = (value < 0 && digits != 0 ? "-" : "") + std::to_string(digits / powers[places]);
  if (places > 0) {
    text += "." + padded(digits % powers[places], places);
  }
  return text;
}

}  // namespace mote
