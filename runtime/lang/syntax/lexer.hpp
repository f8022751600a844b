// Source text to tokens. The assembler reads the same tokens as the compiler.
#pragma once

#include <algorithm>
#include <deque>
#include <string>
#include <string_view>
#include <vector>

#include "lang/source.hpp"

namespace mote::lang {

struct Token {
  // A `slip` is text that is no token. It is reported only if the parser comes to it, so that what the parser skips
  // after an error adds no more.
  enum class Kind : uint8_t { name, keyword, symbol, integer, fix, string, slip, end };

  Kind kind = Kind::end;
  bool starts_line = false;
  // "a{b}c" is a string that `opens` a gap, then the tokens of b, then a string that `resumes`.
  bool opens = false;
  bool resumes = false;
  bool is_unnamed = false;  // a `fn` before a `(`, which starts a lambda or a type and no declaration
  Span span;
  std::string_view text;
  int64_t number = 0;  // a number's value (a fix in 65536ths), or an index in Tokens::strings or Tokens::slips

  [[nodiscard]] bool is(std::string_view word) const { return kind <= Kind::symbol && text == word; }
  [[nodiscard]] bool is_any(std::initializer_list<std::string_view> words) const {
    return std::any_of(words.begin(), words.end(), [&](std::string_view word) { return is(word); });
  }
};

struct Slip {
  Span span;
  std::string message;
  std::string hint;
};

struct Tokens {
  std::vector<Token> tokens;  // the last is of kind `end`
  std::deque<std::string> strings;
  std::vector<Slip> slips;
};

// In one file.
inline constexpr size_t max_tokens = 4'000'000;

// Stops early once it has more than `most` tokens, or after a flood of slips.
Tokens tokenize(const Sources& sources, Span code, size_t most = max_tokens);

}  // namespace mote::lang
