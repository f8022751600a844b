// What each pass makes of a small function, as its disassembly.
#include <doctest/doctest.h>

#include <algorithm>
#include <regex>
#include <sstream>

#include "lang/assembly.hpp"
#include "lang/script.hpp"

namespace mote::testing {
namespace {

// The instructions and labels of `f`, without their places and with single spaces. Globals start at 37392.
Lines code_of(const std::string& source) {
  std::istringstream listing(disassemble(compile(request_for({{"main.mote", source}})).program));
  Lines code;
  bool is_inside = false;
  for (std::string line; std::getline(listing, line);) {
    if (line.starts_with("fn ")) {
      is_inside = line == "fn f" || line.starts_with("fn f(");
    } else if (is_inside && !line.empty()) {
      code.push_back(
          std::regex_replace(std::regex_replace(line, std::regex("^ +| +from .*"), ""), std::regex(" +"), " "));
    }
  }
  return code;
}

constexpr const char* vectors =
    "struct V { x: fix, y: fix }\nfn add(a: V, b: V) -> V { return { x: a.x + b.x, y: a.y + b.y } }\n";

TEST_CASE("a small function is inlined, and one that is large or only leads to a fault is called") {
  CHECK(code_of("fn twice(n: int) -> int { return n + n }\nfn f(a: int) -> int { return twice(a) * 3 }") ==
        Lines{"add r0, r0, r0", "mul.i r0, r0, 3", "ret r0"});
  CHECK(code_of("fn g() { for i in 0..9 { pixel(i, i, 1); pixel(i, 0, 2); pixel(0, i, 3); pixel(1, i, 4) } }\nfn f() { "
                "g() }") == Lines{"call r0, g", "ret.i 0"});
  CHECK(code_of("fn why() -> str { return \"\" }\nfn f() { fail(why()) }") ==
        Lines{"call r0, why", "sys r0, fail", "ret.i 0"});
}

TEST_CASE("a function that is passed to an inlined one is inlined too") {
  CHECK(code_of("fn apply(g: fn(int) -> int, n: int) -> int { return g(n) }\nfn less(n: int) -> int { return n - 1 }\n"
                "fn f(a: int) -> int { return apply(less, a) }") == Lines{"add.i r0, r0, -1", "ret r0"});
}

TEST_CASE("a small struct lives in registers, so a round of `p = add(p, d)` is three instructions") {
  CHECK(code_of(vectors +
                std::string("fn f(d: V) -> fix {\nvar p: V\nfor i in 0..9 { p = add(p, d) }\nreturn p.x * p.y }")) ==
        Lines{"load32.r r1, [r0 + 0]", "load32.r r0, [r0 + 4]", "set r2, 0", "set r3, 0", "set r4, 0",
              "l5:", "add r2, r2, r1", "add r3, r3, r0", "loop.i r4, 9, l5", "fmul r0, r2, r3", "ret r0"});
}

TEST_CASE("a field that keeps its value is not stored again") {
  CHECK(code_of(vectors + std::string("fn f(p: ref V) { p = add(p, { y: 1 }) }")) ==
        Lines{"load32.r r1, [r0 + 4]", "add.i r1, r1, 65536", "store32.r r1, [r0 + 4]", "ret.i 0"});
}

TEST_CASE("a variable that an inlined function takes by `ref` stays in a register, and keeps only its own bits") {
  CHECK(code_of("fn bump(n: ref u8) { n += 200 }\nfn f(a: int) -> int { var n: u8 = 100; bump(n); return n + a }") ==
        Lines{"add.i r0, r0, 44", "ret r0"});
}

TEST_CASE("constants are worked out through variables, tables and branches") {
  CHECK(code_of("const SIZES = [4, 8]\nfn size(big: bool) -> int { if big { return SIZES[int(big)] }; return 0 }\n"
                "fn f(a: int) -> int { var two = 2; return a / (size(true) * two) }") ==
        Lines{"shr.i r0, r0, 4", "ret r0"});
}

TEST_CASE("dead code goes, but not what may fault") {
  CHECK(
      code_of(
          "var xs: [int; 4]\nfn f(a: int, b: int) { var _sum = a * b + xs[1]; var _share = a / b; var _x = xs[a] }") ==
      Lines{"div r255, r0, r1", "item r255, array(37392, 4, 4)[r0]", "ret.i 0"});
}

TEST_CASE("a common subexpression is worked out once, and memory is read again only after it may have changed") {
  CHECK(code_of("fn f(a: int, b: int) -> int { return (a * b + 1) * (a * b + 1) }") ==
        Lines{"mul r0, r0, r1", "add.i r0, r0, 1", "mul r0, r0, r0", "ret r0"});
  CHECK(code_of("var g: int\nvar h: int\nfn f() -> int { h = g; return g + h }") ==
        Lines{"load32 r0, [37392]", "store32 r0, [37396]", "add r0, r0, r0", "ret r0"});
  CHECK(code_of("var g: int\nfn f(h: ref int) -> int { h = g; return g }") ==
        Lines{"load32 r1, [37392]", "store32.r r1, [r0 + 0]", "load32 r0, [37392]", "ret r0"});
}

TEST_CASE("what is the same in every round moves out of a loop, unless it may fault or the loop may change it") {
  CHECK(code_of("var g: int\nvar xs: [int; 8]\nfn f(a: int) { for i in 0..8 { xs[i] = g * a } }") ==
        Lines{"load32 r1, [37392]", "mul r0, r1, r0", "set r1, 0", "l3:", "store32.x r0, array(37396, 4, 8)[r1]",
              "loop.i r1, 8, l3", "ret.i 0"});
  CHECK(code_of("var g: int\nfn f(a: int, h: ref int) { for i in 0..8 { h = g + 60 / a } }") ==
        Lines{"set r2, 60", "set r3, 0", "l2:", "load32 r4, [37392]", "div r5, r2, r0", "add r4, r4, r5",
              "store32.r r4, [r1 + 0]", "loop.i r3, 8, l2", "ret.i 0"});
}

TEST_CASE("a range check goes when a loop or a test proves it, and stays when that is off by one") {
  const auto checks = [](const std::string& body) {
    const Lines code = code_of("var sum: int\nfn f(xs: [int], n: int) {\n" + body + "\n}");
    return std::count_if(code.begin(), code.end(), [](const std::string& line) { return line.starts_with("check"); });
  };
  CHECK(checks("for i in 0..xs.len { sum += xs[i] }") == 0);
  CHECK(checks("if n >= 0 && n < xs.len { sum = xs[n] }") == 0);
  CHECK(checks("if xs.len > 3 { sum = xs[n & 3] }") == 0);
  CHECK(checks("for i in -1..xs.len { sum += xs[i] }") == 1);
  CHECK(checks("for i in 0..xs.len + 1 { sum += xs[i] }") == 1);
  CHECK(checks("if n >= 0 && n <= xs.len { sum = xs[n] }") == 1);
  CHECK(checks("if xs.len > 2 { sum = xs[n & 3] }") == 1);
  // The counter would wrap.
  CHECK(checks("var i = 0\nwhile i < xs.len { sum += xs[i]; i += n }") == 1);
  CHECK(checks("var i = 1\nwhile i < xs.len { sum += xs[i]; i += 0x7fffffff }") == 1);
}

TEST_CASE("an inlined test jumps straight to where its answer leads") {
  CHECK(code_of("fn inside(n: int) -> bool { return n > 0 && n < 9 }\nfn f(a: int) { if inside(a) { clear(a) } }") ==
        Lines{"jle.i r0, 0, l3", "jge.i r0, 9, l3", "sys r0, clear", "l3:", "ret.i 0"});
}

TEST_CASE("a first value is set once, before the branch that may pass over a change or a loop") {
  CHECK(code_of("fn f(n: int) -> int { var sum = 7; for i in 0..n { sum += i }; return sum * n }") ==
        Lines{"set r1, 7", "jle.i r0, 0, l5", "set r2, 0", "l3:", "add r1, r1, r2", "loop r2, r0, l3",
              "l5:", "mul r0, r1, r0", "ret r0"});
}

TEST_CASE("a value that most arms of a match leave alone is set once") {
  const Lines code = code_of(
      "fn f(n: int) -> int {\nvar a = 7\nvar b = 7\nmatch n { 1 => a = 1, 2 => b = 2, 3 => clear(3), 4 => clear(4) }\n"
      "return a * b }");
  CHECK(std::count_if(code.begin(), code.end(), [](const std::string& line) { return line.ends_with(", 7"); }) == 2);
}

TEST_CASE("variables that change places go round through the spare register") {
  CHECK(code_of("fn f(a: int, b: int) -> int { for i in 0..3 { var t = a; a = b; b = t }; return a }") ==
        Lines{"set r2, 0", "l1:", "add.i r2, r2, 1", "jge.i r2, 3, l7", "move r255, r0", "move r0, r1", "move r1, r255",
              "jump l1", "l7:", "ret r1"});
}

}  // namespace
}  // namespace mote::testing
