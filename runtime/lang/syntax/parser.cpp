#include "lang/syntax/parser.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace mote::lang {
namespace {

// A generic has instances, and so has a function that can be given a closure. Reload reads a task's source again.
bool is_single_use(const Declaration& function) {
  return function.kind == Declaration::Kind::function && function.generics.empty() &&
         std::none_of(function.members.begin(), function.members.end(), [](const Binder& parameter) {
           return parameter.type != nullptr ? parameter.type->kind == TypeSyntax::Kind::function
                                            : parameter.value->kind > Expression::Kind::string;
         });
}

}  // namespace

void Parser::parse_file() {
  while (!at(Token::Kind::end)) {
    const size_t start = position_;
    const size_t errors = sources_.error_count();
    pools_ = &tree_;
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
    generics(result);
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
  generics(result);
  if (peek().is_any({".", ":"}) && peek(1).kind == Token::Kind::name) {
    expected("`(`", fmt::format("write `fn {0}(x: {1})`, which can be called as `x.{0}()`", peek(1).text,
                                result.binder.name.text));
  }
  if (!accept("(")) {
    missing("`(`", peek().is("<") ? fmt::format("a generic function is written `{}[T](...)`", result.binder.name.text)
                                  : fmt::format("write `{}() {{ ... }}`", result.binder.name.text));
  }
  separated(")", false, [&] { result.members.push_back(parameter(true)); });
  if (accept("->")) {
    if (result.kind == Declaration::Kind::task) {
      sources_.fail(previous().span, "a task has no result", "give it a `ref` parameter to put its answer in");
    }
    result.binder.type = type();
  }
  if (!peek().starts_line && (peek().is(":") || at(Token::Kind::name))) {
    expected("`{`", "a result is written `-> int`");
  }
  if (!is_prelude_ || peek().is("{")) {
    pools_ = tree_.single_use && is_single_use(result) ? &*tree_.single_use : pools_;
    result.body = block();
  }
}

// Commas and a `;` part them alike, so that they can be written as the arguments are: `Heap[T; N]`.
void Parser::generics(Declaration& result) {
  const Span start = peek().span;
  if (accept("[")) {
    do {
      result.generics.push_back({name("a name for a type or a size")});
      result.generics.back().type = accept("=") ? generic_argument() : nullptr;
    } while (accept(",") || accept(";"));
    result.generics_span = start.through(expect("]").span);
  }
}

std::vector<Binder> Parser::members(bool typed) {
  std::vector<Binder> result;
  expect("{");
  separated("}", true, [&] {
    result.push_back(typed ? field() : enum_member());
    if (peek().is(";")) {
      expected("`,` or `}`", "part them with commas or line breaks");
    }
  });
  return result;
}

Binder Parser::field() {
  Binder result{name("a field")};
  if (accept("=")) {
    result.value = expression();
    result.type = type_of_default(result.name, *result.value);
    return result;
  }
  if (!accept(":")) {
    missing("`:`", "a field has a name and a type, as in `x: int`");
  }
  result.type = type();
  result.value = accept("=") ? expression() : nullptr;
  return result;
}

// A struct is laid out before its defaults are checked, so only a plain number or bool can give a field its type.
const TypeSyntax* Parser::type_of_default(Word field, const Expression& value) {
  using Kind = Expression::Kind;
  const Kind kind = value.kind == Kind::unary ? value.first->kind : value.kind;
  if (kind != Kind::integer && kind != Kind::fix && kind != Kind::boolean) {
    sources_.fail(field.span,
                  fmt::format("`{}` needs a type, since its default is no plain number or bool", field.text),
                  fmt::format("write `{}: Type = ...`", field.text));
  }
  const Span unwritten{field.span.file, field.span.end, field.span.end};
  const Word word{kind == Kind::integer ? "int" : kind == Kind::fix ? "fix" : "bool", unwritten};
  return tree_.types.add(
      {.span = unwritten,
       .expression = pools_->expressions.add({.kind = Kind::name, .span = unwritten, .word = word})});
}

Binder Parser::enum_member() {
  Binder result{name("a member")};
  if (accept("(")) {
    Declaration payload{.kind = Declaration::Kind::record, .binder = result};
    separated(")", false, [&] { payload.members.push_back(field()); });
    payload.extent = result.name.span.through(previous().span);
    result.payload = tree_.inner_declarations.add(std::move(payload));
  }
  if (peek().is("=")) {
    expected("`,` or `}`", "members count up from 0; use `const` for others");
  }
  return result;
}

Binder Parser::parameter(bool needs_type) {
  if (peek().is("ref") && peek(1).kind == Token::Kind::name) {
    expected("a parameter", fmt::format("`ref` goes before the type, as in `{}: ref Point`", peek(1).text));
  }
  if (needs_type) {
    return binder("a parameter");
  }
  Binder result{name("a parameter")};
  result.type = accept(":") ? type() : nullptr;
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

}  // namespace mote::lang
