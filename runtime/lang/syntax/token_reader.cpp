#include "lang/syntax/token_reader.hpp"

#include <fmt/format.h>

#include "lang/syntax/foreign_syntax.hpp"

namespace mote::lang {

TokenReader::TokenReader(Sources& sources, uint32_t file)
    : sources_(sources), lexed_(tokenize(sources, sources.whole(file))) {
  if (lexed_.tokens.size() > max_tokens + 1) {
    sources_.refuse(lexed_.tokens.back().span,
                    fmt::format("a file has at most {} million words, numbers and symbols", max_tokens / 1'000'000));
  }
}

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
    missing(fmt::format("`{}`", word));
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

// The foreign word may be the one before, as in `not x`, which reads as a name until the `x`.
std::string TokenReader::foreign_syntax_at_error() const {
  if (peek().is("not") && peek(1).is("in")) {
    return "write `!(x in items)`";
  }
  const bool after_name = !peek().starts_line && previous().kind == Token::Kind::name;
  const std::string hint = foreign_syntax_hint(peek().text);
  return hint.empty() && after_name ? foreign_syntax_hint(previous().text) : hint;
}

void TokenReader::missing(std::string_view what, std::string hint) {
  if (peek().starts_line && position_ > 0) {
    sources_.fail(previous().span, fmt::format("expected {} after this", what), std::move(hint));
  }
  expected(what, std::move(hint));
}

void TokenReader::expected(std::string_view what, std::string hint) {
  const Token& token = peek();
  if (token.kind == Token::Kind::slip) {
    const Slip& slip = lexed_.slips[token.number];
    sources_.fail(slip.span, slip.message, slip.hint);
  }
  if (hint.empty()) {
    hint = foreign_syntax_at_error();
  }
  if (token.kind == Token::Kind::end && position_ > 0) {
    sources_.fail(previous().span, fmt::format("expected {} after this, but the file ends", what), hint);
  }
  const std::string found = token.kind != Token::Kind::string ? fmt::format("`{}`", first_bytes(token.text, 40))
                            : token.resumes                   ? "`}`"
                                                              : "a string";
  sources_.fail(token.span, fmt::format("expected {}, found {}", what, found), hint);
}

}  // namespace mote::lang
