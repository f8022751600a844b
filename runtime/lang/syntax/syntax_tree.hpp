// The syntax tree: a file as it was written, before any name or type is known.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "lang/pool.hpp"
#include "lang/source.hpp"

namespace mote::lang {

struct Word {
  std::string_view text;
  Span span;

  explicit operator bool() const { return !text.empty(); }
};

struct Declaration;
struct Expression;
struct Node;
struct Statement;
struct TypeSyntax;

// An argument, a field of a struct literal or an item of an array literal. The label may be missing.
struct Labelled {
  Word label;
  const Expression* value = nullptr;
};

struct Expression {
  enum class Kind : uint8_t {
    integer,    // number
    fix,        // number
    boolean,    // number
    text,       // word.text, which is not empty
    gap,        // {first:number} in a string; number is -1 when left out
    string,     // items, each a text or a gap
    name,       // word
    shorthand,  // .word
    member,     // first.word
    index,      // first[second]
    call,       // first(items)
    unary,      // word first
    binary,     // first word second
    choice,     // first ? second : third
    range,      // first..second, in a loop, a pattern, an index or after `in`; an index may lack either
    record,     // type { items }; type may be missing, and first is its name
    array,      // [items]
    repeat,     // [first; second]
    lambda,     // function
    match,      // statement, whose arms each evaluate an expression
    start,      // start first
    binding,    // var word = first, in a condition; number is 1 for `ref`; second is a pattern in place of word
    exit,       // statement, which is the `return`, `break` or `continue` after `??`; word is that keyword
  };

  Kind kind{};
  Span span;
  Word word;
  const Expression* first = nullptr;
  const Expression* second = nullptr;
  // A large cart has millions of expressions, and a kind needs only one of these.
  union {
    int64_t number = 0;
    const Expression* third;
    const TypeSyntax* type;
    const Declaration* function;
    const Statement* statement;
  };
  std::vector<Labelled> items;
  // Set only in a copy that the checker makes, so that it can pass on an expression without checking it twice.
  const Node* checked = nullptr;
};

// Whether only its surroundings can tell what type it has, as with `.left` or `{ x: 1 }`.
bool needs_context(const Expression& expression);

struct TypeSyntax {
  enum class Kind : uint8_t {
    named,     // expression
    array,     // [item; expression]
    slice,     // [item]
    list,      // list[item; expression]
    buffer,    // string[expression]
    function,  // fn(parameters) -> item; item may be missing
    optional,  // item?
    generic,   // expression[parameters]
    size,      // expression, among the parameters of a generic
    task,      // task
  };

  Kind kind{};
  Span span;
  bool by_reference = false;
  const TypeSyntax* item = nullptr;
  const Expression* expression = nullptr;
  std::vector<const TypeSyntax*> parameters;
};

// `name: type = value`, where the type or the value may be missing.
struct Binder {
  Word name;
  const TypeSyntax* type = nullptr;
  const Expression* value = nullptr;
  const Declaration* payload = nullptr;  // of an enum's member, as a struct
};

// A branch of an `if`, which has one condition, or an arm of a `match`. An `else` has none.
struct Arm {
  Span span;
  std::vector<const Expression*> conditions;
  const Statement* body = nullptr;
};

struct Statement {
  enum class Kind : uint8_t {
    block,       // statements
    variable,    // var binder
    constant,    // const binder
    reference,   // ref binder
    assign,      // first word second; second is missing after `++` and `--`
    evaluate,    // first
    branch,      // if arms
    match,       // match first { arms }
    while_loop,  // while first body
    for_loop,    // for word, binder.name in first step second body; word and second may be missing
    leave,       // break
    repeat,      // continue
    remove,      // remove word
    give,        // return first; first may be missing
    stop,        // stop first
  };

  Kind kind{};
  Span span;
  Word word;
  Binder binder;
  const Expression* first = nullptr;
  const Expression* second = nullptr;
  const Statement* body = nullptr;
  std::vector<const Statement*> statements;
  std::vector<Arm> arms;
};

struct Declaration {
  enum class Kind : uint8_t { import, constant, variable, enumeration, record, function, task, test };

  Kind kind{};
  bool is_private = false;
  bool is_saved = false;
  bool for_tests = false;           // a `test import`
  Binder binder;                    // the type is a function's result; the name is what an import is called
  std::vector<Binder> members;      // of an enum or struct, or the parameters
  std::vector<Binder> generics;     // the names in `[T; N]`; a type is a default
  const Statement* body = nullptr;  // a system call has none, and after a lambda's `=>` it is no block
  std::string text;                 // an import's path (empty for the library) or a test's name
  Span span;                        // of that text
  Span generics_span;               // with the brackets
  Span extent;                      // from its first token to its last
};

struct SyntaxPools {
  Pool<Expression> expressions;
  Pool<Statement> statements;
};

// Owns the nodes of one file.
struct SyntaxTree : SyntaxPools {
  std::vector<Declaration> declarations;
  Pool<Declaration> inner_declarations;  // lambdas and payloads
  Pool<TypeSyntax> types;
  Pool<std::string> texts;
  // If this is there before parsing, it gets the bodies of the functions that are checked only once. Dropping it after
  // that frees a third of what a large cart takes, for the generator to use.
  std::optional<SyntaxPools> single_use;
};

}  // namespace mote::lang
