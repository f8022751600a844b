// Tokens to a syntax tree, by recursive descent. After an error it goes on at the next statement or declaration.
#pragma once

#include "lang/syntax/syntax_tree.hpp"
#include "lang/syntax/token_reader.hpp"

namespace mote::lang {

// Whether the token starts what cannot be inside a function, such as the end of the file.
bool opens_outer_declaration(const Token& token);
// That, or a `var` or `const`. Those count only at the margin, since they may be local.
bool opens_declaration(const Sources& sources, const Token& token);

class Parser : TokenReader {
 public:
  static constexpr int max_nesting = 200;

  // Only the prelude may declare a function without a body.
  Parser(Sources& sources, uint32_t file, SyntaxTree& tree, bool is_prelude)
      : TokenReader(sources, file), tree_(tree), is_prelude_(is_prelude) {}

  void parse_file();
  // For a text that is one expression.
  const Expression* parse_expression();

 private:
  // parser.cpp: declarations.
  Declaration declaration();
  void import(Declaration& result);
  void function(Declaration& result);
  void generics(Declaration& result);
  std::vector<Binder> members(bool typed);
  Binder field();
  const TypeSyntax* type_of_default(Word field, const Expression& value);
  Binder enum_member();
  Binder parameter(bool needs_type);
  Binder binder(std::string_view what);
  Word name(std::string_view what);
  Nesting nest() { return {depth_, max_nesting, sources_, peek().span}; }

  // Reads items up to `closer`, with commas between them. Where `lines_separate`, a new line does for a comma.
  void separated(std::string_view closer, bool lines_separate, const auto& item) {
    while (!accept(closer)) {
      item();
      if (!accept(",") && !peek().is(closer) && !(lines_separate && peek().starts_line)) {
        missing("`,` or `" + std::string(closer) + "`");
      }
    }
  }

  // types.cpp
  const TypeSyntax* type();
  void bracketed_type(TypeSyntax& result);
  void named_type(TypeSyntax& result);
  const TypeSyntax* generic_argument();
  [[nodiscard]] bool at_generic_literal() const;

  // statements.cpp
  const Statement* block();
  const Statement* statement();
  const Statement* keep(Statement statement);
  void keyword_statement(Statement& result);
  void simple_statement(Statement& result);
  void if_statement(Statement& result);
  const Expression* condition();
  const Expression* binding(int least_precedence);
  void match_arms(Statement& result, bool gives_value);
  void for_statement(Statement& result);
  [[nodiscard]] bool at_statement_end() const;

  // mistakes.cpp
  [[nodiscard]] uint32_t column(const Token& token) const { return sources_.origin(token.span).column; }
  [[nodiscard]] bool at_declaration() const { return opens_declaration(sources_, peek()); }
  [[nodiscard]] bool at_outer_declaration() const { return opens_outer_declaration(peek()); }
  [[nodiscard]] std::string statement_hint(size_t start) const;
  [[noreturn]] void fail_declaration();
  [[noreturn]] void fail_unclosed(size_t opening);
  void refuse_inner_function();
  void end_statement(size_t start);
  void skip_statement(size_t start);
  void skip_declaration(size_t start);

  // expressions.cpp. A `head` comes before a block, so a `{` in it does not open a struct literal.
  const Expression* expression(bool head = false);
  const Expression* range(bool head);
  const Expression* range_from(Span start, const Expression* low, bool head);
  const Expression* subscript();
  const Expression* binary(int least_precedence, bool head);
  const Expression* unary(bool head);
  const Expression* postfix(bool head);
  const Expression* primary(bool head);
  const Expression* string();
  const Expression* array();
  const Expression* record(const TypeSyntax* type);
  [[nodiscard]] bool at_fields() const;
  const Expression* lambda(bool head);
  const Expression* match_value();
  const Expression* exit();
  Labelled argument();
  const Expression* finish(Span start, Expression node);

  SyntaxTree& tree_;
  SyntaxPools* pools_ = &tree_;
  bool is_prelude_;
  int depth_ = 0;
};

}  // namespace mote::lang
