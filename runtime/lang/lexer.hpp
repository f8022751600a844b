// Source text to tokens. The assembler reads the same tokens as the compiler.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "lang/source.hpp"

namespace mote::lang {

struct Token {
  enum class Kind : uint8_t { name, keyword, symbol, integer, fix, string, end };

  Kind kind = Kind::end;
  bool starts_line = false;
  // "a{b}c" is a string that `opens` a gap, then the tokens of b, then a string that `resumes`.
  bool opens = false;
  bool resumes = false;
  Span span;
  std::string_view text;
  int64_t number = 0;  // a number's value (a fix in 65536ths), or a string's index in Tokens::strings

  [[nodiscard]] bool is(std::string_view word) const { return kind <= Kind::symbol && text == word; }
};

struct Tokens {
  std::vector<Token> tokens;  // the last is of kind `end`
  std::vector<std::string> strings;
};

Tokens tokenize(Sources& sources, uint32_t file);

// `text` as a string literal.
std::string quote_string(std::string_view text);

}  // namespace mote::lang
