#include "lang/token_reader.hpp"

#include <fmt/core.h>

#include "lang/habits.hpp"

namespace mote::lang {

const Token& TokenReader::next() {
  const Token& token = peek();
  position_ += token.kind == Token::Kind::end ? 0 : 1;
  return token;
}

bool TokenReader::accept(std::string_view word) {
  const bool found = peek().is(word);
  position_ += found ? 1 : 0;
  return found;
}

const Token& TokenReader::expect(std::string_view word) {
  if (!peek().is(word)) {
    expected(fmt::format("`{}`", word));
  }
  return next();
}

const Token& TokenReader::expect_name(std::string_view what) {
  if (!at(Token::Kind::name)) {
    expected(what, at(Token::Kind::keyword) ? fmt::format("`{}` is a reserved word", peek().text) : "");
  }
  return next();
}

const std::string& TokenReader::expect_plain_string(std::string_view what) {
  if (!at(Token::Kind::string) || peek().opens || peek().resumes) {
    expected(what);
  }
  return string_of(next());
}

void TokenReader::expected(std::string_view what, std::string hint) {
  const Token& token = peek();
  if (hint.empty()) {
    hint = habit_hint(token.text);
  }
  if (token.kind == Token::Kind::end && position_ > 0) {
    sources_.fail(previous().span, fmt::format("expected {} after this, but the file ends", what), hint);
  }
  const std::string found = token.kind != Token::Kind::string ? fmt::format("`{}`", token.text.substr(0, 40))
                            : token.resumes                   ? "`}`"
                                                              : "a string";
  sources_.fail(token.span, fmt::format("expected {}, found {}", what, found), hint);
}

}  // namespace mote::lang
