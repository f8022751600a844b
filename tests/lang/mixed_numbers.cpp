// An int beside a fix, judged by exact arithmetic on wider numbers.
#include <doctest/doctest.h>
#include <fmt/format.h>

#include <random>

#include "lang/script.hpp"
#include "support/seeds.hpp"

namespace mote::testing {
namespace {

__extension__ using Wide = __int128;

// Both numbers and the answer are in 65536ths.
Wide exactly(std::string_view symbol, Wide a, Wide b) {
  switch (symbol[0]) {
    case '+': return a + b;
    case '-': return a - b;
    case '*': return a * b / fix_one;
    case '/': return arithmetic::floor_divide<Wide>(a * fix_one, b);
    default: return a - arithmetic::floor_divide(a, b) * b;
  }
}

int32_t any_number(std::mt19937& random) {
  constexpr auto edges = std::to_array<int32_t>({1, -1, 32767, 32768, -32768, -32769, 65536, INT32_MAX, INT32_MIN});
  const int32_t number =
      random() % 3 == 0 ? edges[random() % edges.size()] : static_cast<int32_t>(random()) >> random() % 31;
  return number != 0 ? number : 3;
}

TEST_CASE("arithmetic and comparisons between an int and a fix are exact whenever the answer fits") {
  for (uint32_t seed = 0; seed < seed_count(300); ++seed) {
    std::mt19937 random(seed);
    const int32_t whole = any_number(random);
    const int32_t bits = seed % 8 == 1   ? (any_number(random) | 1) << 16
                         : seed % 8 == 0 ? arithmetic::wrap(int64_t{whole} * fix_one) | (whole % 65536 == 0 ? 1 : 0)
                                         : any_number(random);
    std::string body;
    Lines expected;
    // The capitals are constants, so that the compiler works out some of the answers.
    for (const auto& [left, right] :
         {std::pair{"n", "x"}, {"x", "n"}, {"N", "x"}, {"X", "n"}, {"N", "X"}, {"X", "N"}}) {
      const bool int_first = std::tolower(left[0]) == 'n';
      const Wide a = int_first ? Wide{whole} * fix_one : bits;
      const Wide b = int_first ? bits : Wide{whole} * fix_one;
      for (const std::string_view symbol : {"+", "-", "*", "/", "%"}) {
        if (const Wide answer = exactly(symbol, a, b); answer >= INT32_MIN && answer <= INT32_MAX) {
          body += fmt::format("print(\"{{raw({} {} {})}}\")\n", left, symbol, right);
          expected.push_back(std::to_string(static_cast<int32_t>(answer)));
        }
      }
      body += fmt::format(
          "print(\"{{{0} < {1}}} {{{0} <= {1}}} {{{0} == {1}}} {{{0} != {1}}} {{{0} >= {1}}} {{{0} > {1}}}\")\n", left,
          right);
      expected.push_back(fmt::format("{} {} {} {} {} {}", a<b, a <= b, a == b, a != b, a >= b, a> b));
    }
    const std::string source = fmt::format(
        "const N = {}\nconst X = from_raw({})\nvar n = N\nvar x = X\nfn init() {{\n{}}}", whole, bits, body);
    INFO(source);
    CHECK(run_source(source) == expected);
  }
}

}  // namespace
}  // namespace mote::testing
