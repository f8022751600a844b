// How numbers and the escapes in strings are spelled.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace mote::lang {

struct NumberLiteral {
  int64_t value = 0;  // a fix is in 65536ths. It may be too large for its type
  bool is_fix = false;
};

std::optional<NumberLiteral> parse_number(std::string_view spelling);

struct Escape {
  char value = 0;
  size_t length = 0;
};

// The escape at the start of `text`, which follows a backslash and is not empty.
std::optional<Escape> parse_escape(std::string_view text);

// `text` as a string literal.
std::string quote_string(std::string_view text);

}  // namespace mote::lang
