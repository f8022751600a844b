#include "lang/pieces.hpp"

#include <fmt/format.h>

#include <array>
#include <cmath>

namespace mote::testing::model {

// A long double holds these quotients closely enough to round them rightly.
int64_t floored(int64_t a, int64_t b) { return std::llround(std::floor(static_cast<long double>(a) / b)); }

Number combine(const Number& a, std::string_view symbol, const Number& b, bool is_fix) {
  const bool is_call = symbol == "min" || symbol == "max";
  return {
      is_call ? fmt::format("{}({}, {})", symbol, a.text, b.text) : fmt::format("({} {} {})", a.text, symbol, b.text),
      [=](World& world) {
        const int32_t left = a.run(world);
        const bool is_settled = (symbol == "&&" && left == 0) || (symbol == "||" && left != 0);
        return is_settled ? left : calculate(symbol, left, b.run(world), is_fix);
      }};
}

Number wrapped(std::string_view function, const Number& inner, int64_t (*change)(int64_t)) {
  return {fmt::format("{}({})", function, inner.text),
          [=](World& world) { return static_cast<int32_t>(change(inner.run(world))); }};
}

int64_t unchanged(int64_t x) { return x; }

Number exactly(int32_t number) {
  return {fmt::format("({})", number), [=](World& /*world*/) { return number; }};
}

Value as_value(const Number& number) {
  return {number.text, [=](World& world) { return Cells{number.run(world)}; }};
}

Value choose(const Number& test, const Value& yes, const Value& no) {
  return {fmt::format("({} ? {} : {})", test.text, yes.text, no.text),
          [=](World& world) { return test.run(world) != 0 ? yes.run(world) : no.run(world); }};
}

Value read(const Place& place) {
  return {place.text, [=](World& world) { return place.run(world).read(*place.type); }};
}

Number length_of(const Place& place) {
  return {place.text + ".len", [=](World& world) { return place.run(world).length(*place.type); }};
}

Place item_of(const Place& outer, const Number& index) {
  const auto find = [=](World& world) {
    const Spot spot = outer.run(world);
    const int32_t position = index.run(world);
    if (position < 0 || position >= spot.length(*outer.type)) {
      throw Faulted{};
    }
    return spot.item(*outer.type, position);
  };
  return {{fmt::format("{}[{}]", outer.text, index.text), find}, outer.type->parts[0], outer.writable};
}

Place kept(const Value& value, const Type* type) {
  return {{"(" + value.text + ")", [=](World& world) { return world.keep(value.run(world)); }}, type};
}

int32_t calculate(std::string_view symbol, int64_t a, int64_t b, bool is_fix) {
  const int64_t unit = is_fix ? whole_fix : 1;
  const int64_t divisor = b != 0 ? b : 1;
  const std::array<std::pair<std::string_view, int64_t>, 20> results{{
      {"+", a + b},
      {"-", a - b},
      {"*", floored(a * b, unit)},
      {"/", floored(a * unit, divisor)},
      {"%", a - divisor * floored(a, divisor)},
      {"&", a & b},
      {"|", a | b},
      {"^", a ^ b},
      {"<<", a << (b & 31)},
      {">>", a >> (b & 31)},
      {"min", std::min(a, b)},
      {"max", std::max(a, b)},
      {"<", a < b},
      {"<=", a <= b},
      {">", a > b},
      {">=", a >= b},
      {"==", a == b},
      {"!=", a != b},
      {"&&", b},
      {"||", b},
  }};
  return static_cast<int32_t>(
      std::find_if(results.begin(), results.end(), [&](const auto& row) { return row.first == symbol; })->second);
}

}  // namespace mote::testing::model
