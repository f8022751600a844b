// Source text to tokens. The assembler reads the same tokens as the compiler.
#pragma once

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
  Span span;
  std::string_view text;
  int64_t number = 0;  // a number's value (a fix in 65536ths), or an index in Tokens::strings or Tokens::slips

  [[nodiscard]] bool is(std::string_view word) const { return kind <= Kind::symbol && text == word; }
};

struct Slip {
  Span span;
  std::string message;
  std::string hint;
};

struct Tokens {
  std::vector<Token> tokens;  // the last is of kind `end`
  std::vector<std::string> strings;
  std::vector<Slip> slips;
};

Tokens tokenize(const Sources& sources, uint32_t file);

// `text` as a string literal.
std::string quote_string(std::string_view text);

}  // namespace mote::lang
