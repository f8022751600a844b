#include "lang/syntax/parser.hpp"

#include <fmt/format.h>

namespace mote::lang {

void Parser::parse_file() {
  while (!at(Token::Kind::end)) {
    const size_t start = position_;
    const size_t errors = sources_.error_count();
    const bool parsed = attempt([&] {
      tree_.declarations.push_back(declaration());
      tree_.declarations.back().extent = token_at(start).span.through(previous().span);
      if (!previous().is("}")) {
        end_statement(start);
      }
      accept(";");
    });
    // An error in a body may have put its braces out of step, and left its last lines outside.
    if (!parsed || (sources_.error_count() > errors && column(peek()) > 1)) {
      skip_declaration(start);
    }
  }
}

Declaration Parser::declaration() {
  using Kind = Declaration::Kind;
  Declaration result{.is_private = accept("private"), .is_saved = accept("save")};
  if (result.is_saved || peek().is("var")) {
    expect("var");
    result.kind = Kind::variable;
    result.binder = binder("a name for the variable");
  } else if (accept("const")) {
    result.kind = Kind::constant;
    result.binder = binder("a name for the constant");
  } else if (accept("enum") || accept("struct")) {
    result.kind = previous().is("enum") ? Kind::enumeration : Kind::record;
    result.binder.name = name("a name for the type");
    result.members = members(result.kind == Kind::record);
  } else if (accept("fn") || accept("task")) {
    result.kind = previous().is("fn") ? Kind::function : Kind::task;
    function(result);
  } else if (peek().is("test") && peek(1).is("import")) {
    position_ += 2;
    result.for_tests = true;
    import(result);
  } else if (accept("test")) {
    result.kind = Kind::test;
    result.span = peek().span;
    result.text = expect_plain_string("the test's name in quotes");
    result.body = block();
  } else if (accept("import")) {
    import(result);
  } else {
    fail_declaration();
  }
  return result;
}

void Parser::import(Declaration& result) {
  result.kind = Declaration::Kind::import;
  result.span = peek().span;
  if (at(Token::Kind::name)) {
    result.binder.name = name("");
  } else {
    result.text = expect_plain_string("a file name in quotes, or the name of a library");
    if (result.text.empty()) {
      sources_.fail(result.span, "the file name is empty");
    }
  }
  if (!peek().starts_line && accept("as")) {
    result.binder.name = name("a name for the file");
  }
}

void Parser::function(Declaration& result) {
  result.binder.name = name("a name");
  if (!accept("(")) {
    missing("`(`", fmt::format("write `{}() {{ ... }}`", result.binder.name.text));
  }
  separated(")", false, [&] { result.members.push_back(binder("a parameter")); });
  if (result.kind == Declaration::Kind::function && accept("->")) {
    result.binder.type = type();
  }
  if (!peek().starts_line && (peek().is(":") || at(Token::Kind::name))) {
    expected("`{`", "a result is written `-> int`");
  }
  if (!is_prelude_ || peek().is("{")) {
    result.body = block();
  }
}

std::vector<Binder> Parser::members(bool typed) {
  std::vector<Binder> result;
  expect("{");
  separated("}", true, [&] {
    result.push_back({name(typed ? "a field" : "a member")});
    if (typed) {
      if (!accept(":")) {
        missing("`:`", "write `struct Point { x: int, y: int }`");
      }
      result.back().type = type();
    }
    if (peek().is(";")) {
      expected("`,` or `}`", "part them with commas or line breaks");
    }
    if (peek().is("=")) {
      expected("`,` or `}`", typed ? "every field starts at zero" : "members count up from 0; use `const` for others");
    }
  });
  return result;
}

Binder Parser::binder(std::string_view what) {
  Binder result{name(what)};
  if (accept(":")) {
    result.type = type();
  }
  if (accept("=")) {
    result.value = expression();
  }
  if (result.type == nullptr && result.value == nullptr) {
    sources_.fail(result.name.span, fmt::format("`{}` needs a type or a value", result.name.text),
                  at(Token::Kind::name) && !peek().starts_line
                      ? fmt::format("the type comes second: `{}: {}`", peek().text, result.name.text)
                  : peek().is("[") ? fmt::format("an array is written `{}: [int; 10]`", result.name.text)
                                   : fmt::format("write `{0}: int` or `{0} = 0`", result.name.text));
  }
  return result;
}

Word Parser::name(std::string_view what) {
  const Token& token = expect_name(what);
  return {token.text, token.span};
}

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
  } else {
    result.expression = path();
  }
  result.span = result.span.through(previous().span);
  return tree_.types.add(std::move(result));
}

void Parser::bracketed_type(TypeSyntax& result) {
  expect("[");
  result.item = type();
  result.expression = accept(";") ? expression() : nullptr;
  result.kind = result.expression != nullptr ? TypeSyntax::Kind::array : TypeSyntax::Kind::slice;
  expect("]");
}

const Expression* Parser::path() {
  const Span start = peek().span;
  const Expression* result = finish(start, {.kind = Expression::Kind::name, .word = name("a type")});
  if (!peek().starts_line && accept(".")) {
    result = finish(start, {.kind = Expression::Kind::member, .word = name("a type"), .first = result});
  }
  return result;
}

}  // namespace mote::lang
