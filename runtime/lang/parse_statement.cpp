// The parser's rules for statements.
#include "lang/habits.hpp"
#include "lang/parser.hpp"

namespace mote::lang {

const Statement* Parser::block() {
  const Span opening = expect("{").span;
  Statement result{.kind = Statement::Kind::block};
  while (!accept("}")) {
    if (at(Token::Kind::end) || (!peek().is("var") && !peek().is("const") && at_declaration())) {
      sources_.fail(opening, "this `{` is never closed",
                    at(Token::Kind::end) ? "" : "a `}` is missing, or a declaration is inside a function");
    }
    const size_t start = position_;
    const bool parsed = accept(";") || attempt([&] {
                          const Token& first = peek();
                          result.statements.push_back(statement());
                          if (!previous().is("}")) {
                            end_statement(first);
                          }
                        });
    if (!parsed) {
      skip_statement(start);
    }
  }
  result.span = previous().span;
  return &tree_.statements.emplace_back(std::move(result));
}

bool Parser::at_statement_end() const { return peek().starts_line || peek().is(";") || peek().is("}"); }

void Parser::end_statement(const Token& first) {
  if (at_statement_end()) {
    return;
  }
  if (const std::string hint = habit_hint(first.text); !hint.empty()) {
    sources_.fail(first.span, "`" + std::string(first.text) + "` is not a word of Mote", hint);
  }
  expected("the end of the statement");
}

// Goes past the error to the first new line outside the statement's braces.
void Parser::skip_statement(size_t start) {
  const size_t error = position_;
  position_ = start;
  int braces = 0;
  do {
    braces += (peek().is("{") ? 1 : 0) - (peek().is("}") ? 1 : 0);
    next();
    if (at(Token::Kind::end) || (at_declaration() && !peek().is("var") && !peek().is("const"))) {
      throw Abandoned{};
    }
  } while (braces > 0 || !(peek().is("}") || (peek().starts_line && position_ >= error)));
}

const Statement* Parser::statement() {
  const Nesting nesting = nest();
  if (peek().is("{")) {
    return block();
  }
  Statement result{.span = peek().span};
  if (at(Token::Kind::keyword)) {
    keyword_statement(result);
  } else {
    simple_statement(result);
  }
  return &tree_.statements.emplace_back(std::move(result));
}

void Parser::keyword_statement(Statement& result) {
  using Kind = Statement::Kind;
  if (accept("var") || accept("const") || accept("ref")) {
    result.kind = previous().is("var") ? Kind::variable : previous().is("ref") ? Kind::reference : Kind::constant;
    result.binder = binder("a name");
  } else if (accept("if")) {
    if_statement(result);
  } else if (accept("match")) {
    match_statement(result);
  } else if (accept("while")) {
    result.kind = Kind::while_loop;
    result.first = expression(true);
    result.body = block();
  } else if (accept("for")) {
    for_statement(result);
  } else if (accept("break") || accept("continue")) {
    result.kind = previous().is("break") ? Kind::leave : Kind::repeat;
  } else if (accept("return")) {
    result.kind = Kind::give;
    result.first = at_statement_end() || peek().is(",") ? nullptr : expression();
  } else {
    expected("a statement");
  }
}

void Parser::simple_statement(Statement& result) {
  using Kind = Statement::Kind;
  // These three are words of the language only in front of a name.
  if (peek(1).kind == Token::Kind::name && !peek(1).starts_line) {
    if (accept("start") || accept("stop")) {
      result.kind = previous().is("start") ? Kind::start : Kind::stop;
      result.first = expression();
      return;
    }
    if (accept("remove")) {
      result.kind = Kind::remove;
      result.word = name("");
      return;
    }
  }
  result.kind = Kind::evaluate;
  result.first = expression();
  const Token& token = peek();
  const bool counts = token.is("++") || token.is("--");
  const bool assigns = token.kind == Token::Kind::symbol && token.text.ends_with('=') && habit_hint(token.text).empty();
  if ((counts && !token.starts_line) || assigns) {
    result.kind = Kind::assign;
    result.word = {token.text, next().span};
    result.second = counts ? nullptr : expression();
  }
}

void Parser::if_statement(Statement& result) {
  result.kind = Statement::Kind::branch;
  do {
    const Expression* condition = expression(true);
    if (peek().is("=")) {
      expected("`{`", "compare with `==`");
    }
    result.arms.push_back({.conditions = {condition}, .body = block()});
    if (!accept("else")) {
      return;
    }
  } while (accept("if"));
  result.arms.push_back({.body = block()});
}

void Parser::match_statement(Statement& result) {
  result.kind = Statement::Kind::match;
  result.first = expression(true);
  expect("{");
  separated("}", true, [&] {
    Arm arm{.span = peek().span};
    if (!accept("else")) {
      do {
        arm.conditions.push_back(range(true));
      } while (accept(","));
    }
    expect("=>");
    arm.body = statement();
    result.arms.push_back(std::move(arm));
  });
}

void Parser::for_statement(Statement& result) {
  const std::string form = "a loop is written `for i in 0..10 { ... }` or `for item in items { ... }`";
  result.kind = Statement::Kind::for_loop;
  if (peek().is("(")) {
    expected("a name", form);
  }
  result.binder.name = name("a name");
  if (accept(",")) {
    result.word = result.binder.name;
    result.binder.name = name("a name for the item");
  }
  if (!accept("in")) {
    expected("`in`", form);
  }
  result.first = range(true);
  result.second = accept("step") ? expression(true) : nullptr;
  result.body = block();
}

}  // namespace mote::lang
