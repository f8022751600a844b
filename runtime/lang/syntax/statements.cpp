// The parser's rules for statements.
#include "lang/syntax/parser.hpp"

namespace mote::lang {

const Statement* Parser::keep(Statement statement) { return pools_->statements.add(std::move(statement)); }

const Statement* Parser::block() {
  const size_t opening = position_;
  if (!accept("{")) {
    const std::string hint = peek().is("do") ? "" : foreign_syntax_at_error();
    missing("`{`", hint.empty() ? "a block goes between `{` and `}`, even for one statement" : hint);
  }
  Statement result{.kind = Statement::Kind::block};
  while (!accept("}")) {
    if (peek().is_any({"fn", "task"}) && peek(1).kind == Token::Kind::name && column(peek()) > 1) {
      refuse_inner_function();
      continue;
    }
    if (at_outer_declaration()) {
      fail_unclosed(opening);
    }
    const size_t start = position_;
    const bool parsed = accept(";") || attempt([&] {
                          result.statements.push_back(statement());
                          if (!previous().is("}")) {
                            end_statement(start);
                          }
                        });
    if (!parsed) {
      skip_statement(start);
    }
  }
  result.span = previous().span;
  return keep(std::move(result));
}

bool Parser::at_statement_end() const { return peek().starts_line || peek().is(";") || peek().is("}"); }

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
  return keep(std::move(result));
}

void Parser::keyword_statement(Statement& result) {
  using Kind = Statement::Kind;
  if (accept("var") || accept("const") || accept("ref")) {
    result.kind = previous().is("var") ? Kind::variable : previous().is("ref") ? Kind::reference : Kind::constant;
    result.binder = binder("a name");
  } else if (accept("if")) {
    if_statement(result);
  } else if (accept("match")) {
    match_arms(result, false);
  } else if (accept("while")) {
    result.kind = Kind::while_loop;
    result.first = condition();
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
  // These two are words of the language only in front of a name.
  if (peek(1).kind == Token::Kind::name && !peek(1).starts_line) {
    if (accept("stop")) {
      result.kind = Kind::stop;
      result.first = expression();
      return;
    }
    if (accept("remove")) {
      result.kind = Kind::remove;
      result.word = name("");
      return;
    }
  }
  if ((peek().is("do") || peek().is("loop")) && peek(1).is("{") && !peek(1).starts_line) {
    expected("a statement");
  }
  result.kind = Kind::evaluate;
  result.first = expression();
  const Token& token = peek();
  // With a word after it, `--` is a comment of Lua's.
  const bool counts =
      token.is("++") || (token.is("--") && (peek(1).starts_line || peek(1).kind == Token::Kind::symbol));
  const bool assigns = token.kind == Token::Kind::symbol && token.text.ends_with('=') && !token.is("~=") &&
                       !token.is("===") && !token.is("!==");
  if ((counts && !token.starts_line) || assigns) {
    result.kind = Kind::assign;
    result.word = {token.text, next().span};
    result.second = counts ? nullptr : expression();
  }
}

const Expression* Parser::condition() { return peek().is_any({"var", "ref"}) ? binding(0) : expression(true); }

// A binding that opens a condition takes all the rest as its value, and the checker parts that at each `&&`.
const Expression* Parser::binding(int least_precedence) {
  const Span start = next().span;
  Expression result{.kind = Expression::Kind::binding, .number = previous().is("ref") ? 1 : 0};
  if (previous().is("var") && peek().is(".")) {
    result.second = postfix(true);
  } else {
    result.word = name("a name");
  }
  expect("=");
  result.first = least_precedence == 0 ? expression(true) : binary(least_precedence, true);
  return finish(start, std::move(result));
}

void Parser::if_statement(Statement& result) {
  result.kind = Statement::Kind::branch;
  do {
    const Expression* test = condition();
    if (peek().is("=")) {
      expected("`{`", "compare with `==`");
    }
    result.arms.push_back({.conditions = {test}, .body = block()});
    // `else =>` is the next arm of a match.
    if (peek(1).is("=>") || !accept("else")) {
      return;
    }
  } while (accept("if"));
  result.arms.push_back({.body = block()});
}

void Parser::match_arms(Statement& result, bool gives_value) {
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
    if (peek().is("if")) {
      expected("`=>`", "an arm has no condition: test it with `if` after the `=>`");
    }
    expect("=>");
    const bool at_block =
        peek().is("{") && !peek(1).is("}") && !peek(2).is_any({":", ",", "}"}) && !peek(2).starts_line;
    if (gives_value && (at_block || peek().is_any({"return", "break", "continue", "var", "for", "while"}))) {
      expected("a value",
               "this `match` gives a value, so each arm is one expression; only a `match` on its own takes statements");
    }
    arm.body = gives_value ? keep({.kind = Statement::Kind::evaluate, .span = peek().span, .first = expression()})
                           : statement();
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
