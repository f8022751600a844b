// The parser's rules for types.
#include <utility>

#include "lang/syntax/parser.hpp"

namespace mote::lang {

const TypeSyntax* Parser::type() {
  using Kind = TypeSyntax::Kind;
  const Nesting nesting = nest();
  TypeSyntax result{.span = peek().span, .by_reference = accept("ref")};
  if (peek().is("[")) {
    bracketed_type(result);
  } else if (accept("list")) {
    bracketed_type(result);
    if (result.kind != Kind::array) {
      sources_.fail(previous().span, "a list needs a capacity", "write `list[Shot; 32]`");
    }
    result.kind = Kind::list;
  } else if (accept("string")) {
    if (!accept("[")) {
      sources_.fail(previous().span, "a string buffer needs a capacity", "write `string[20]`, or `str` for a view");
    }
    result.kind = Kind::buffer;
    result.expression = expression();
    expect("]");
  } else if (accept("fn")) {
    result.kind = Kind::function;
    expect("(");
    separated(")", false, [&] { result.parameters.push_back(type()); });
    result.item = accept("->") ? type() : nullptr;
  } else if (peek().is("(")) {
    expected("a type", "there are no tuples: declare a `struct` to keep or return several values");
  } else if (accept("task")) {
    result.kind = Kind::task;
  } else {
    named_type(result);
  }
  result.span = result.span.through(previous().span);
  if (!peek().starts_line && accept("?")) {
    const bool by_reference = std::exchange(result.by_reference, false);
    const Span span = result.span.through(previous().span);
    result = {Kind::optional, span, by_reference, tree_.types.add(std::move(result))};
  }
  return tree_.types.add(std::move(result));
}

void Parser::bracketed_type(TypeSyntax& result) {
  expect("[");
  result.item = type();
  result.expression = accept(";") ? expression() : nullptr;
  result.kind = result.expression != nullptr ? TypeSyntax::Kind::array : TypeSyntax::Kind::slice;
  expect("]");
}

void Parser::named_type(TypeSyntax& result) {
  const Span start = peek().span;
  result.expression = finish(start, {.kind = Expression::Kind::name, .word = name("a type")});
  if (!peek().starts_line && accept(".")) {
    result.expression =
        finish(start, {.kind = Expression::Kind::member, .word = name("a type"), .first = result.expression});
  }
  if (!peek().starts_line && accept("[")) {
    result.kind = TypeSyntax::Kind::generic;
    do {
      result.parameters.push_back(generic_argument());
    } while (accept(",") || accept(";"));
    expect("]");
  }
}

// A lone name may be a type or a constant. It is read as a type, and the checker tells which it is.
const TypeSyntax* Parser::generic_argument() {
  const Token& after_name = peek(peek(1).is(".") ? 3 : 1);
  const bool is_size = at(Token::Kind::name) ? !after_name.is_any({",", ";", "]", "[", "?"})
                                             : !peek().is_any({"[", "fn", "task", "ref"});
  if (!is_size) {
    return type();
  }
  const Expression* size = expression();
  return tree_.types.add({.kind = TypeSyntax::Kind::size, .span = size->span, .expression = size});
}

// Whether `Pair[int] {` comes next.
bool Parser::at_generic_literal() const {
  constexpr size_t most_tokens = 64;
  size_t ahead = peek(1).is(".") ? 3 : 1;
  if (!peek(ahead).is("[")) {
    return false;
  }
  for (int open = 1; open > 0 && ++ahead < most_tokens;) {
    open += (peek(ahead).is("[") ? 1 : 0) - (peek(ahead).is("]") ? 1 : 0);
  }
  return peek(ahead).is("]") && peek(ahead + 1).is("{") && !peek(ahead + 1).starts_line;
}

}  // namespace mote::lang
