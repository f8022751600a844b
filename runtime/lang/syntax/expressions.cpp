// The parser's rules for expressions.
#include <array>

#include "lang/syntax/parser.hpp"

namespace mote::lang {
namespace {

constexpr const char* lambda_hint = "a function without a name is written `fn(x) => 2 * x`";
constexpr int membership_precedence = 4;
constexpr int fallback_precedence = 5;

// Higher binds tighter; 0 for a token that is no binary operator.
int precedence(const Token& token) {
  struct Level {
    std::string_view symbol;
    int precedence;
  };
  static constexpr auto levels = std::to_array<Level>({{"||", 1},
                                                       {"&&", 2},
                                                       {"==", 3},
                                                       {"!=", 3},
                                                       {"<", 4},
                                                       {"<=", 4},
                                                       {">", 4},
                                                       {">=", 4},
                                                       {"??", fallback_precedence},
                                                       {"|", 6},
                                                       {"^", 7},
                                                       {"&", 8},
                                                       {"<<", 9},
                                                       {">>", 9},
                                                       {"+", 10},
                                                       {"-", 10},
                                                       {"*", 11},
                                                       {"/", 11},
                                                       {"%", 11}});
  if (token.kind == Token::Kind::symbol) {
    for (const Level& level : levels) {
      if (level.symbol[0] == token.text[0] && level.symbol == token.text) {
        return level.precedence;
      }
    }
  }
  return token.kind == Token::Kind::keyword && token.is("in") ? membership_precedence : 0;
}

}  // namespace

const Expression* Parser::parse_expression() {
  const Expression* result = expression();
  if (!at(Token::Kind::end)) {
    expected("the end of the expression", peek().is("=") ? "compare with `==`" : "");
  }
  return result;
}

const Expression* Parser::finish(Span start, Expression node) {
  node.span = start.through(previous().span);
  return pools_->expressions.add(std::move(node));
}

const Expression* Parser::expression(bool head) {
  const Nesting nesting = nest();
  const Span start = peek().span;
  const Expression* condition = binary(1, head);
  if (!accept("?")) {
    return condition;
  }
  const Span mark = previous().span;
  const Expression* if_true = expression();
  if (!peek().is(":") && if_true->span.start == mark.end && sources_.text(if_true->span).starts_with('.')) {
    sources_.fail(mark, "there is no `?.`", "open the optional first, as in `if var x = maybe { ... }`");
  }
  expect(":");
  return finish(start,
                {.kind = Expression::Kind::choice, .first = condition, .second = if_true, .third = expression(head)});
}

const Expression* Parser::range(bool head) {
  const Expression* low = expression(head);
  return accept("..") ? range_from(low->span, low, head) : low;
}

// What stands between the brackets of an index, where a range may lack either end.
const Expression* Parser::subscript() {
  const Span start = peek().span;
  const Expression* low = peek().is("..") ? nullptr : expression();
  if (!accept("..")) {
    return low;
  }
  return peek().is("]") ? finish(start, {.kind = Expression::Kind::range, .first = low})
                        : range_from(start, low, false);
}

const Expression* Parser::range_from(Span start, const Expression* low, bool head) {
  if (peek().is("=")) {
    expected("the end of the range", "a range leaves out its end: write `0..n + 1`");
  }
  return finish(start, {.kind = Expression::Kind::range, .first = low, .second = expression(head)});
}

const Expression* Parser::binary(int least_precedence, bool head) {
  const Span start = peek().span;
  const Expression* left = unary(head);
  for (int level = precedence(peek()); level >= least_precedence; level = precedence(peek())) {
    // An operator may start a line, but `-1` there is the pattern of a match's next arm.
    if (peek().starts_line && peek().is("-") && peek(1).span.start == peek().span.end) {
      break;
    }
    const Word symbol{peek().text, next().span};
    const Expression* right = nullptr;
    if (head && symbol.text == "&&" && peek().is_any({"var", "ref"})) {
      right = binding(level + 1);
    } else if (level == fallback_precedence && peek().is_any({"return", "break", "continue"})) {
      right = exit();
    } else if (level == fallback_precedence) {
      const Nesting nesting = nest();
      right = binary(level, head);  // `a ?? b ?? c` groups from the right
    } else {
      right = binary(level + 1, head);
    }
    if (symbol.text == "in" && accept("..")) {
      right = finish(right->span, {.kind = Expression::Kind::range, .first = right, .second = binary(level + 1, head)});
    }
    left = finish(start, {.kind = Expression::Kind::binary, .word = symbol, .first = left, .second = right});
  }
  return left;
}

const Expression* Parser::unary(bool head) {
  if (!peek().is("-") && !peek().is("!") && !peek().is("~") && !peek().is("+")) {
    return postfix(head);
  }
  const Nesting nesting = nest();
  const Word symbol{peek().text, next().span};
  return finish(symbol.span, {.kind = Expression::Kind::unary, .word = symbol, .first = unary(head)});
}

const Expression* Parser::postfix(bool head) {
  using Kind = Expression::Kind;
  const Span start = peek().span;
  const Expression* result = primary(head);
  while (!peek().starts_line && at(Token::Kind::symbol)) {
    if (accept(".")) {
      result = finish(start, {.kind = Kind::member, .word = name("a name"), .first = result});
    } else if (accept("[")) {
      const Expression* index = subscript();
      expect("]");
      result = finish(start, {.kind = Kind::index, .first = result, .second = index});
    } else if (accept("(")) {
      Expression call{.kind = Kind::call, .first = result};
      separated(")", false, [&] { call.items.push_back(argument()); });
      result = finish(start, std::move(call));
    } else if (peek().is("{") && (!head || at_fields()) &&
               (result->kind == Kind::name || result->kind == Kind::member)) {
      result = record(tree_.types.add({.span = result->span, .expression = result}));
    } else {
      break;
    }
  }
  return result;
}

Labelled Parser::argument() {
  Labelled result;
  if (at(Token::Kind::name) && peek(1).is(":")) {
    result.label = name("");
    next();
  }
  if (peek().is("ref") && peek(1).kind == Token::Kind::name) {
    expected("a value", "`ref` needs no mark in a call, and a pattern can only name copies of a payload");
  }
  const bool is_foreign = peek().is("function");
  result.value = expression();
  if (peek().is("=>") || (is_foreign && !peek().is_any({",", ")"}))) {
    expected("`,` or `)`", lambda_hint);
  }
  return result;
}

const Expression* Parser::primary(bool head) {
  using Kind = Expression::Kind;
  const Span start = peek().span;
  // `start` is a word of the language only in front of a name, and `0..start step 2` is a range.
  if (peek().is("start") && peek(1).kind == Token::Kind::name && !peek(1).starts_line &&
      !(head && peek(1).is("step"))) {
    const Nesting nesting = nest();
    next();
    return finish(start, {.kind = Kind::start, .first = postfix(head)});
  }
  if (at(Token::Kind::name)) {
    if (!head && at_generic_literal()) {
      return record(type());
    }
    return finish(start, {.kind = Kind::name, .word = name("")});
  }
  if (at(Token::Kind::integer) || at(Token::Kind::fix)) {
    return finish(start, {.kind = at(Token::Kind::fix) ? Kind::fix : Kind::integer, .number = next().number});
  }
  if (at(Token::Kind::string) && !peek().resumes) {
    return string();
  }
  if (accept("true") || accept("false")) {
    return finish(start, {.kind = Kind::boolean, .number = previous().is("true") ? 1 : 0});
  }
  if (accept(".")) {
    return finish(start, {.kind = Kind::shorthand, .word = name("a member of an enum")});
  }
  if (accept("(")) {
    const Expression* inner = expression();
    expect(")");
    return inner;
  }
  if (peek().is("[")) {
    return array();
  }
  if (peek().is("{") && (!head || at_fields())) {
    return record(nullptr);
  }
  if (peek().is_unnamed) {
    return lambda(head);
  }
  if (peek().is("match")) {
    return match_value();
  }
  expected("a value", peek().is("if")   ? "choose between values with `condition ? a : b`"
                      : peek().is("fn") ? "a function that stands here has no name, as in `fn(x) => x + 1`"
                      : peek().is_any({"|", "||"}) && previous().is_any({"(", ",", "="}) ? lambda_hint
                      : peek().is("*") && previous().is("*") ? "there is no power operator: multiply, or shift"
                                                             : "");
}

const Expression* Parser::string() {
  using Kind = Expression::Kind;
  const Span start = peek().span;
  Expression result{.kind = Kind::string};
  while (true) {
    const Token& piece = next();
    if (const std::string& text = string_of(piece); !text.empty()) {
      const Word word{*tree_.texts.add(std::string(text))};
      result.items.push_back({.value = finish(piece.span, {.kind = Kind::text, .word = word})});
    }
    if (!piece.opens) {
      return finish(start, std::move(result));
    }
    Expression gap{.kind = Kind::gap, .first = expression(), .number = -1};
    if (accept(":")) {
      if (!at(Token::Kind::integer)) {
        expected("a number of digits");
      }
      gap.number = next().number;
    }
    result.items.push_back({.value = finish(gap.first->span, gap)});
    if (!at(Token::Kind::string) || !peek().resumes) {
      expected("`}`");
    }
  }
}

const Expression* Parser::array() {
  const Span start = next().span;
  Expression result{.kind = Expression::Kind::array};
  separated("]", false, [&] {
    Labelled item;
    if (peek().is("else") || (peek().is(".") && peek(2).is(":"))) {
      accept(".");
      item.label = {peek().text, next().span};
      expect(":");
    }
    item.value = expression();
    if (peek().is(":")) {
      expected("`,` or `]`",
               "only an enum's members can name items; a `table` has no literal, so add its keys one by one");
    }
    result.items.push_back(item);
    if (result.items.size() == 1 && !item.label && accept(";")) {
      result = {.kind = Expression::Kind::repeat, .first = item.value, .second = expression()};
      if (!peek().is("]")) {
        expected("`]`");
      }
    }
  });
  return finish(start, std::move(result));
}

// No block or `match` opens with `{ x:`, `{ x, y:` or `{ x, y }`, so a struct literal that does may stand even in a
// head.
bool Parser::at_fields() const {
  size_t ahead = 1;
  while (peek(ahead).kind == Token::Kind::name && peek(ahead + 1).is(",")) {
    ahead += 2;
  }
  return !peek(1).starts_line && peek(ahead).kind == Token::Kind::name &&
         (peek(ahead + 1).is(":") || (ahead > 1 && peek(ahead + 1).is("}")));
}

const Expression* Parser::record(const TypeSyntax* type) {
  const Span opening = next().span;
  Expression result{.kind = Expression::Kind::record, .first = type != nullptr ? type->expression : nullptr};
  result.type = type;
  separated("}", true, [&] {
    if (!at(Token::Kind::name) && !at(Token::Kind::keyword)) {
      expected("a field",
               type != nullptr ? "name each field, as in `Point { x: 1, y: 2 }`" : "an array goes in `[` and `]`");
    }
    const Word field = name("a field");
    if (peek().is("=")) {
      expected("`:`", type != nullptr ? "a field's value follows a colon, as in `Point { x: 1, y: 2 }`"
                                      : "declare a `struct`, and write its value as `Point { x: 1, y: 2 }`");
    }
    const Expression* value =
        accept(":") ? expression() : finish(field.span, {.kind = Expression::Kind::name, .word = field});
    result.items.push_back({field, value});
  });
  return finish(type != nullptr ? type->span : opening, std::move(result));
}

const Expression* Parser::lambda(bool head) {
  const Nesting nesting = nest();
  const Span start = next().span;
  Declaration function{.kind = Declaration::Kind::function, .binder = {{"fn", start}}};
  expect("(");
  separated(")", false, [&] { function.members.push_back(parameter(false)); });
  function.binder.type = accept("->") ? type() : nullptr;
  const bool has_arrow = accept("=>");
  const bool at_record = has_arrow && peek(1).kind == Token::Kind::name && peek(2).is_any({":", ",", "}"});
  if (peek().is("{") && !at_record) {
    function.body = block();
  } else if (has_arrow) {
    Statement body{.kind = Statement::Kind::evaluate, .span = peek().span};
    head ? void(body.first = expression(true)) : simple_statement(body);
    function.body = keep(std::move(body));
  } else {
    missing("`=>` or `{`", "write `fn(x) => x + 1`, or `fn(x) { ... }`");
  }
  function.extent = start.through(previous().span);
  Expression result{.kind = Expression::Kind::lambda};
  result.function = tree_.inner_declarations.add(std::move(function));
  return finish(start, std::move(result));
}

const Expression* Parser::exit() {
  Expression result{.kind = Expression::Kind::exit, .word = {peek().text, peek().span}};
  result.statement = statement();
  return finish(result.word.span, result);
}

const Expression* Parser::match_value() {
  const Nesting nesting = nest();
  Statement match{.span = next().span};
  match_arms(match, true);
  Expression result{.kind = Expression::Kind::match};
  result.statement = keep(std::move(match));
  return finish(result.statement->span, result);
}

}  // namespace mote::lang
