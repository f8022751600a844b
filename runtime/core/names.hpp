// What can be a name in a cart's code. Assets have names too, so the files that list them follow the same rule.
#pragma once

#include <algorithm>
#include <array>
#include <string_view>

namespace mote {

inline constexpr auto keywords = std::to_array<std::string_view>(
    {"fn",     "var", "const", "save",  "struct", "enum", "task",  "test",  "import",   "private", "ref",
     "return", "if",  "else",  "while", "for",    "in",   "match", "break", "continue", "true",    "false"});

constexpr bool is_keyword(std::string_view word) {
  return std::find(keywords.begin(), keywords.end(), word) != keywords.end();
}

constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr bool starts_name(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_'; }
constexpr bool continues_name(char c) { return starts_name(c) || is_digit(c); }

// Whether `word` has the form of a name. It may still be a keyword.
constexpr bool is_word(std::string_view word) {
  return !word.empty() && starts_name(word[0]) && std::all_of(word.begin(), word.end(), continues_name);
}

}  // namespace mote
