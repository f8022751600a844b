// The formatter's style, rule by rule. scripts.cpp shows that it changes no program.
#include "lang/formatter.hpp"

#include <doctest/doctest.h>

#include "lang/script.hpp"

namespace mote::testing {
namespace {

void check_format(const std::string& text, const std::string& expected) {
  CHECK(format_source("main.mote", text) == expected);
  CHECK(format_source("main.mote", expected) == expected);
}

void check_statement_format(const std::string& text, const std::string& expected) {
  check_format("fn f() {\n" + text + "\n}\n", "fn f() {\n    " + expected + "\n}\n");
}

TEST_CASE("the formatter puts spaces around operators, and none inside round and square brackets") {
  check_statement_format("x=a+b*( c-1 )", "x = a + b * (c - 1)");
  check_statement_format("f ( a [ 1 .. n+1 ] . b,loud : ! c )", "f(a[1..n + 1].b, loud: !c)");
  check_statement_format("x=a?.up:b?{y:1}:{ }", "x = a ? .up : b ? { y: 1 } : {}");
  check_statement_format("var g:[ [ u8;2 ];N ]=[[0 ; 2];N]", "var g: [[u8; 2]; N] = [[0; 2]; N]");
  check_statement_format("var f:fn (ref [int])->list [int;2]", "var f: fn(ref [int]) -> list[int; 2]");
  check_statement_format("return(a)", "return (a)");
  check_statement_format("x ++", "x++");
}

TEST_CASE("the formatter lays out generics, optionals, lambdas and a match that gives a value") {
  check_format(
      "struct Heap [ T=int ; N ]\n{\ntop:T?\nrun:task\nall:list[T ?;N]\n}\nfn f [T](x:T ?)->ref T ? {}",
      "struct Heap[T = int; N] {\n    top: T?\n    run: task\n    all: list[T?; N]\n}\nfn f[T](x: T?) -> ref T? {}\n");
  check_statement_format("var x:int ? =a??b [ .. 2 ] [ 1 .. ]in[1]?.a(1):none",
                         "var x: int? = a ?? b[..2][1..] in [1] ? .a(1) : none");
  check_statement_format("xs.sort_by(fn (n)=>-n)", "xs.sort_by(fn(n) => -n)");
  check_statement_format("each(xs,fn(n){n+=1},2)", "each(xs, fn(n) {\n        n += 1\n    }, 2)");
  check_statement_format("return match e{.a=>0,.b(n)=>-n}",
                         "return match e {\n        .a => 0,\n        .b(n) => -n\n    }");
  check_statement_format("if ref m=all.get(h){}", "if ref m = all.get(h) {}");
}

TEST_CASE("the formatter tells a sign from a subtraction") {
  check_statement_format("x=- a- - 1+f(- 2)-[1][0]-~ b", "x = -a - -1 + f(-2) - [1][0] - ~b");
  check_statement_format("x = - - a + + +b", "x = - -a + + +b");
  check_statement_format("for i in step-1..- 1 step - 4 {}", "for i in step - 1..-1 step -4 {}");
  check_statement_format("x = a\n-   b", "x = a\n        - b");
  check_statement_format("match x { 1 => y = a\n-1 => {} }", "match x {\n        1 => y = a\n        -1 => {}\n    }");
}

TEST_CASE("the formatter leaves numbers and strings as they were written") {
  check_statement_format(R"(f(0XFF,1_0.50,'\n',"a  {b+f( "{c:2}" )} // d"))",
                         R"(f(0XFF, 1_0.50, '\n', "a  {b+f( "{c:2}" )} // d"))");
}

TEST_CASE("the formatter gives each statement a line, and each brace its place") {
  check_format("var a=1;var b=2;\nfn f()\n{ a=1;;b=2; if a>b{return}\nelse\nif a<b\n{}\nelse{{ a=0 }} } fn g(){;}",
               R"(var a = 1
var b = 2
fn f() {
    a = 1
    b = 2
    if a > b {
        return
    } else if a < b {} else {
        {
            a = 0
        }
    }
}

fn g() {}
)");
  check_statement_format("match k { .a, .b => f(), .c => { g() }\nelse => {} }",
                         "match k {\n        .a, .b => f(),\n        .c => {\n            g()\n        }\n"
                         "        else => {}\n    }");
}

TEST_CASE("the formatter keeps a semicolon without which a statement would run on") {
  check_statement_format("x = a; +b", "x = a;\n    +b");
}

TEST_CASE("the formatter keeps the author's line breaks in expressions and tables, and indents them") {
  const std::string expected = R"(struct Point { x: int, y: int }
const TABLE = [
    { x: 1, y: 2 }, { x: 3 },

    {
        x: 4
        y: 5
            + 6
    },
]
fn f(a: int,
    b: int) {
    if a > 0
        && (b > 0
            || b < -9) {
        g(a, [
            1,
        ])
    }
    match a {
        1,
        2 =>
            g()
    }
}
)";
  std::string flat;
  for (const char c : expected) {
    flat += c == ' ' && flat.ends_with('\n') ? "" : std::string(1, c);
  }
  check_format(flat, expected);
}

TEST_CASE("the formatter keeps single blank lines, but none at the ends of a block or a file") {
  check_format("\n\nvar a = 1  \n\n\n\nfn f() {\n\n\tg()\n\n\n\th()\n\n}\n\n\n",
               "var a = 1\n\nfn f() {\n    g()\n\n    h()\n}\n");
  check_format(" \n", "");
}

TEST_CASE("the formatter keeps every comment where it was") {
  check_format(
      "//a\nfn f(/*b*/x: int/*c*/) {//d\n// e  \ng();// f\n/* g\n  h */\n\n// i\n}\n// j",
      "//a\nfn f(/*b*/ x: int /*c*/) {  //d\n    // e\n    g()  // f\n    /* g\n  h */\n\n    // i\n}\n\n// j\n");
  check_statement_format("if a {\n} // b\nelse { /* c */ }", "if a {\n    }  // b\n    else { /* c */ }");
}

TEST_CASE("the formatter lines up the comments of neighbouring lines, as long as they fit") {
  check_format("var a = 1 // b\n          // c\nvar long = \"\u00e9\"      // d\nvar e = 2\nvar f = 3     // g\n",
               "var a = 1       // b\n                // c\nvar long = \"\u00e9\"  // d\nvar e = 2\nvar f = 3  // g\n");
  const std::string wide = "var a = 1  // " + std::string(100, 'b') + "\nvar much_longer = 2  // c\n";
  check_format(wide, wide);
}

TEST_CASE("the formatter keeps a byte-order mark, and ends every line as the first one ends") {
  check_format("\xEF\xBB\xBFvar a=1 // b\r\n/* c\r\n*/\nvar d=2",
               "\xEF\xBB\xBFvar a = 1  // b\r\n/* c\r\n*/\r\nvar d = 2\r\n");
  check_format("var a=1\nvar b=2\r\n", "var a = 1\nvar b = 2\n");
}

TEST_CASE("the formatter refuses a syntax error, and a file that would grow past the limit") {
  const auto refusal_of = [](const std::string& text) {
    try {
      return format_source("game.mote", text);
    } catch (const Refusal& refusal) {
      return render(refusal.diagnostics[0]);
    }
  };
  CHECK(refusal_of("fn f() {\n  x = \n}").starts_with("game.mote:3:1: error: expected a value"));
  std::string deep = "fn f() " + std::string(150, '{');
  for (int i = 0; i < 30'000; ++i) {
    deep += "g();";
  }
  CHECK(refusal_of(deep + std::string(150, '}')).find("larger than 16 MiB") != std::string::npos);
}

TEST_CASE("a fault quotes code on one line, however it was laid out") {
  CHECK(run_source("fn init() {\n assert(1>2 // no\n ||false) }") ==
        Lines{"fault 2: assertion failed: 1 > 2 || false"});
}

}  // namespace
}  // namespace mote::testing
