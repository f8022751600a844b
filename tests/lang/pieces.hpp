// Ways to build an expression of a random program from smaller ones: its text, and what the model makes of it.
#pragma once

#include "lang/model.hpp"

namespace mote::testing::model {

inline constexpr int64_t whole_fix = 65536;

int64_t floored(int64_t a, int64_t b);
int64_t unchanged(int64_t x);
int32_t calculate(std::string_view symbol, int64_t a, int64_t b, bool is_fix);

Number exactly(int32_t number);
Number combine(const Number& a, std::string_view symbol, const Number& b, bool is_fix = false);
// A call of `function`, which does what `change` does.
Number wrapped(std::string_view function, const Number& inner, int64_t (*change)(int64_t));
Number length_of(const Place& place);

Value as_value(const Number& number);
Value choose(const Number& test, const Value& yes, const Value& no);
Value read(const Place& place);

Place item_of(const Place& outer, const Number& index);
// The value, in a place of its own.
Place kept(const Value& value, const Type* type);

}  // namespace mote::testing::model
