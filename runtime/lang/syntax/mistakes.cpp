// What the parser does about a mistake: guesses what was meant, and finds where to go on.
#include <fmt/format.h>

#include "lang/syntax/foreign_syntax.hpp"
#include "lang/syntax/parser.hpp"

namespace mote::lang {

bool opens_declaration(const Sources& sources, const Token& token) {
  return opens_outer_declaration(token) ||
         (token.is_any({"var", "const"}) && token.starts_line && sources.origin(token.span).column == 1);
}

bool opens_outer_declaration(const Token& token) {
  if (!token.starts_line || token.kind != Token::Kind::keyword) {
    return token.kind == Token::Kind::end;
  }
  return !token.is_unnamed && token.is_any({"import", "save", "private", "enum", "struct", "fn", "task", "test"});
}

// For a statement that opens as one of C's declarations does, with a type and a name.
std::string Parser::statement_hint(size_t start) const {
  const Token& type = token_at(start);
  if (type.kind != Token::Kind::name) {
    return {};
  }
  const Token& named = token_at(start + 1);
  if (named.kind != Token::Kind::name || named.starts_line) {
    return {};
  }
  const std::string_view spelled = type.is("float") || type.is("double") ? "fix" : type.is("char") ? "u8" : type.text;
  const Token& after = token_at(start + 2);
  return after.is("(")   ? fmt::format("declare a function as `fn {}(x: int) -> {} {{ ... }}`", named.text, spelled)
         : after.is("[") ? fmt::format("declare an array as `var {}: [{}; 10]`", named.text, spelled)
                         : fmt::format("declare a variable as `var {}: {}`", named.text, spelled);
}

void Parser::fail_declaration() {
  std::string hint = foreign_syntax_hint(peek().text);
  if (hint.empty()) {
    hint = statement_hint(position_);
  }
  if (hint.empty()) {
    const bool after_body = position_ > 0 && previous().is("}");
    hint = peek().is("}") || (after_body && column(peek()) > 1) ? "there is a `}` too many, here or above"
           : at(Token::Kind::name) && peek(1).is("=")
               ? fmt::format("declare a variable as `var {} = ...`", peek().text)
               : "a file holds `fn`, `var`, `const`, `struct`, `enum`, `task`, `test` and `import`; statements go "
                 "inside a function, such as `fn init() { ... }`";
  }
  expected("a declaration", hint);
}

// The brace that lacks its partner is most likely the first whose block ends to the left of the line that opens it.
void Parser::fail_unclosed(size_t opening) {
  struct Open {
    size_t brace;
    uint32_t indent;
  };
  std::vector<Open> open;
  uint32_t indent = 0;
  for (size_t position = opening + 1; position < position_; ++position) {
    const Token& token = token_at(position);
    indent = token.starts_line ? column(token) : indent;
    if (token.is("{")) {
      open.push_back({position, indent});
    } else if (token.is("}") && !open.empty()) {
      // A line that goes on with a condition is no further left than the block, and says nothing of where it ends.
      if (token.starts_line && indent < open.back().indent &&
          open.back().indent < column(token_at(open.back().brace + 1))) {
        opening = open.back().brace;
        break;
      }
      open.pop_back();
    }
  }
  sources_.fail(token_at(opening).span, "this `{` is never closed",
                at(Token::Kind::end) ? "" : "a `}` is missing, or a declaration is inside a function");
}

// Reads the function all the same, so that its body gives no further errors.
void Parser::refuse_inner_function() {
  const Nesting nesting = nest();
  const Token& keyword = next();
  const std::string_view name = peek().text;
  sources_.report(keyword.span, fmt::format("`{}` is declared inside another function", name),
                  keyword.is("fn")
                      ? fmt::format("move it to the top of the file, or write `var {} = fn() {{ ... }}`", name)
                      : "move it to the top of the file");
  Declaration inner{.kind = Declaration::Kind::function};
  function(inner);
}

void Parser::end_statement(size_t start) {
  if (at_statement_end()) {
    return;
  }
  const Token& first = token_at(start);
  const bool is_variable = token_at(start + 1).is("=") || token_at(start + 1).is(".");
  if (const std::string hint = foreign_syntax_hint(first.text); !hint.empty() && !is_variable) {
    sources_.fail(first.span, fmt::format("`{}` is not a word of Mote", first.text), hint);
  }
  expected("the end of the statement", peek().is(",")    ? "declare and assign one variable in each statement"
                                       : peek().is(":")  ? "call it with a dot, as in `player.move()`"
                                       : peek().is("=>") ? "a function without a name is written `fn(x) => 2 * x`"
                                       : position_ == start + 1 && foreign_syntax_at_error().empty()
                                           ? statement_hint(start)
                                           : "");
}

// Goes past the error to the first new line outside the statement's braces, or its `then ... end` in Lua's manner.
void Parser::skip_statement(size_t start) {
  const size_t error = position_;
  position_ = start;
  int braces = 0;
  int lua_blocks = 0;
  do {
    const Token& token = next();
    braces += (token.is("{") ? 1 : 0) - (token.is("}") ? 1 : 0);
    lua_blocks += token.is("then") || token.is("function") || (token.is("do") && !peek().is("{")) ? 1 : 0;
    lua_blocks -= lua_blocks > 0 && (token.is("end") || token.is("elseif")) ? 1 : 0;
    if (at_outer_declaration()) {
      sources_.abandon();
    }
  } while (braces > 0 ||
           !(peek().is("}") || (peek().starts_line && position_ >= error && lua_blocks == 0 && !peek().is("else"))));
}

void Parser::skip_declaration(size_t start) {
  position_ = std::max(position_, start + 1);
  while (!at_declaration()) {
    next();
  }
}

}  // namespace mote::lang
