// A cursor over a file's tokens, with the errors for not finding what was expected.
#pragma once

#include <algorithm>

#include "lang/syntax/lexer.hpp"

namespace mote::lang {

class TokenReader {
 public:
  TokenReader(Sources& sources, uint32_t file);
  TokenReader(const TokenReader&) = delete;
  TokenReader& operator=(const TokenReader&) = delete;

 protected:
  [[nodiscard]] const Token& peek(size_t ahead = 0) const {
    return lexed_.tokens[std::min(position_ + ahead, lexed_.tokens.size() - 1)];
  }
  [[nodiscard]] const Token& previous() const { return lexed_.tokens[position_ - 1]; }
  [[nodiscard]] bool at(Token::Kind kind) const { return peek().kind == kind; }
  [[nodiscard]] const std::string& string_of(const Token& token) const { return lexed_.strings[token.number]; }
  const Token& next();
  bool accept(std::string_view word);
  const Token& expect(std::string_view word);
  const Token& expect_name(std::string_view what);
  const std::string& expect_plain_string(std::string_view what);
  [[noreturn]] void expected(std::string_view what, std::string hint = {});
  // The same for what should have come next on the line, so that the end of the line is blamed and not the next one.
  [[noreturn]] void missing(std::string_view what, std::string hint = {});
  [[nodiscard]] std::string foreign_syntax_at_error() const;
  [[nodiscard]] const Token& token_at(size_t position) const { return lexed_.tokens[position]; }

  Sources& sources_;
  size_t position_ = 0;

 private:
  Tokens lexed_;
};

}  // namespace mote::lang
