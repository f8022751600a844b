// Where spaces go between the tokens of a line. It follows from the tokens alone, whatever the author typed.
#pragma once

#include <string>
#include <vector>

#include "lang/syntax/lexer.hpp"

namespace mote::lang {

struct SpacedToken : Token {
  bool after_space = false;
  bool ends_type = false;  // the `?` of an optional, or `task` as a type  // unless it starts a line
};

// A string with its `{...}` is one token here, and stays as it was written. The last token is of kind `end`.
std::vector<SpacedToken> space_tokens(const Sources& sources, Span code, size_t most = max_tokens);

// `code` on one line and without comments, so that its layout is no part of a message that quotes it. It
// leaves out the end of very long code.
std::string single_line(const Sources& sources, Span code);

// Whether a `(` after the token would be a call, and a `-` a subtraction.
bool ends_operand(const Token& token);

bool opens_bracket(const Token& token);
bool closes_bracket(const Token& token);

}  // namespace mote::lang
