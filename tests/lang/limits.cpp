// Each limit of the compiler: just inside it a program runs, and far past it there is one clear error.
#include <doctest/doctest.h>
#include <fmt/format.h>

#include <thread>

#include "lang/script.hpp"
#include "lang/source.hpp"

namespace mote::testing {
namespace {

// `pattern` that many times, with `{0}` counting from 0 and `{1}` from 1.
std::string times(int count, std::string_view pattern) {
  std::string text;
  for (int number = 0; number < count; ++number) {
    text += fmt::format(fmt::runtime(pattern), number, number + 1);
  }
  return text;
}

std::string in_init(const std::string& body) { return "fn init() {\n" + body + "\n}\n"; }
std::string showing(const std::string& value) { return in_init("var x = 1\nvar y = " + value + "\nprint(\"{y}\")"); }

// The message of the only error.
std::string refusal_of(const Lines& lines) {
  REQUIRE_FALSE(lines.empty());
  REQUIRE_MESSAGE(lines[0].starts_with("error "), lines[0]);
  CHECK(lines.size() == 1);
  const size_t start = lines[0].find(": ") + 2;
  return lines[0].substr(start, lines[0].find(" | ") - start);
}
std::string refusal_of(const std::string& source) { return refusal_of(run_source(source)); }

TEST_CASE("brackets, blocks and prefixes nest about 200 deep") {
  CHECK(run_source(showing(times(190, "(") + "x" + times(190, ")"))) == Lines{"1"});
  CHECK(run_source(in_init(times(190, "{{") + "print(\"in\")" + times(190, "}}"))) == Lines{"in"});
  for (const char* opener : {"(", "[", "- ", "!", "f(", "x[", "x ? 1 : ", "\"{{", "{{ a: "}) {
    CAPTURE(opener);
    const std::string closers = opener[0] == '"' ? times(20'000, "}}\"") : "";
    CHECK(refusal_of(showing(times(20'000, opener) + "x" + closers)) == "this nests more than 200 levels deep");
  }
  for (const char* opener : {"{{", "if true {{", "while true {{\n", "match 1 {{ else => "}) {
    CHECK(refusal_of(in_init(times(20'000, opener))) == "this nests more than 200 levels deep");
  }
  CHECK(refusal_of("var x: " + times(20'000, "[")) == "this nests more than 200 levels deep");
  CHECK(refusal_of("var x: " + times(20'000, "fn() -> ")) == "this nests more than 200 levels deep");
}

TEST_CASE("lambdas, generic types and a match that gives a value nest about 200 deep too") {
  CHECK(run_source(showing(times(45, "[x].count(fn(_) => x == ") + "x" + times(45, ")"))) == Lines{"1"});
  CHECK(run_source(showing(times(60, "match x {{ else => ") + "x" + times(60, "}}"))) == Lines{"1"});
  for (const char* opener : {"fn() => ", "match 1 {{ else => ", "x ?? ", "start "}) {
    CHECK(refusal_of(showing(times(20'000, opener) + "x")) == "this nests more than 200 levels deep");
  }
  CHECK(refusal_of("var x: " + times(20'000, "handle[")) == "this nests more than 200 levels deep");
  CHECK(run_source(showing("match x {" + times(499, "{0} => {1}\n") + "else => 0 }")) == Lines{"2"});
  CHECK(refusal_of(showing("match x {" + times(500, "{0} => {1}\n") + "else => 0 }")) ==
        "a `match` that gives a value has at most 500 arms");
}

TEST_CASE("generics ask for one another 32 deep, and a cart has 20,000 instances") {
  const auto chain = [](int depth, std::string_view link) {
    return times(depth - 1, link) + fmt::format("fn f{}[T](x: T) {{ print(\"end\") }}\n", depth - 1) + in_init("f0(1)");
  };
  CHECK(run_source(chain(32, "fn f{0}[T](x: T) {{ f{1}(x) }}\n")) == Lines{"end"});
  CHECK(refusal_of(chain(33, "fn f{0}[T](x: T) {{ f{1}(x) }}\n")) ==
        "`f32` needs instances of generics more than 32 levels deep");
  CHECK(refusal_of(chain(20, "fn f{0}[T](x: T) {{ var a: [T; 1]; var b: T?; f{1}(a); f{1}(B {{ x }}) }}\n") +
                   "struct B[T] { x: T }") == "a cart has at most 20000 instances of generics");
}

TEST_CASE("a cart takes no code and no RAM for the parts of the prelude that it does not use") {
  const Program plain = compile(request_for({{"main.mote", in_init("var xs = [2, 1]\nxs.reverse()")}})).program;
  for (const Function& function : plain.functions) {
    CHECK((function.name == "init" || function.name == "mote.reverse[int]" || function.name == "mote.swap_items[int]"));
  }
  CHECK(compile(request_for({{"main.mote", in_init("")}})).program.data.empty());
}

TEST_CASE("a chain has about 1,000 operators, and any number of `else if` or arms") {
  CHECK(run_source(showing("x" + times(990, " + x"))) == Lines{"991"});
  CHECK(run_source(showing("x > 0" + times(990, " && x > 0"))) == Lines{"true"});
  for (const char* link : {" + x", " && x", ".a", "[0]", "()"}) {
    CHECK(refusal_of(showing("x" + times(50'000, link))) == "this nests more than 1000 levels deep");
  }
  const std::string head = "var x = 2999\nvar y = 0\n";
  CHECK(run_source(in_init(head + times(3000, "if x == {0} {{ y = {1} }} else ") + "{}\nprint(\"{y}\")")) ==
        Lines{"3000"});
  CHECK(run_source(in_init(head + "match x {" + times(3000, "{0} => y = {1}\n") + "}\nprint(\"{y}\")")) ==
        Lines{"3000"});
}

TEST_CASE("about 300 constants may each wait for a later one, and any number may follow earlier ones") {
  const auto forwards = [](int count) {
    return times(count, "const C{0} = C{1} + 1\n") + fmt::format("const C{} = 0\n", count) + showing("C0");
  };
  CHECK(run_source(forwards(300)) == Lines{"300"});
  CHECK(refusal_of(forwards(20'000)) == "this nests more than 1000 levels deep");
  CHECK(run_source("const C0 = 0\n" + times(20'000, "const C{1} = C{0} + 1\n") + showing("C20000")) == Lines{"20000"});
}

TEST_CASE("source may come to 16 MiB, over all of its files") {
  const std::string comment = "//" + std::string(7U << 20, '-');
  const auto importing = [&](const char* imports) {
    return run_source(
        request_for({{"main.mote", imports + showing("1")}, {"a", comment}, {"b", comment}, {"c", comment}}));
  };
  CHECK(importing("import \"a\"\nimport \"b\"\n") == Lines{"1"});
  CHECK(refusal_of(importing("import \"a\"\nimport \"b\"\nimport \"c\"\n")) ==
        "the cart's source is larger than 16 MiB");
}

TEST_CASE("a cart has 1,000 files, a file 1,000 imports, and all files 50,000") {
  const auto chained = [](int count) {
    return run_source(CompileRequest{.read = [count](const std::string& path) {
      const int next = path == "main.mote" ? 2 : std::stoi(path) + 1;
      return (next <= count ? fmt::format("import \"{}.mote\"\n", next) : "") + showing("1");
    }});
  };
  CHECK(chained(1000) == Lines{"1"});
  CHECK(refusal_of(chained(1001)) == "a cart has at most 1000 source files");
  CHECK(run_source(times(1000, "import \"main.mote\" as m{0}\n") + showing("1")) == Lines{"1"});
  CHECK(refusal_of(times(1001, "import \"main.mote\" as m{0}\n")) == "a file has at most 1000 imports");
  CHECK(run_source(times(50'000, "import \"main.mote\"\n") + showing("1")) == Lines{"1"});
  CHECK(refusal_of(times(50'001, "import \"main.mote\"\n")) == "a cart's files have at most 50000 imports in all");
}

TEST_CASE("a name has 200 characters") {
  CHECK(run_source("var " + std::string(200, 'n') + " = 7\n" + showing(std::string(200, 'n'))) == Lines{"7"});
  CHECK(refusal_of(showing(std::string(201, 'n'))) == "a name has at most 200 characters");
}

TEST_CASE("a function has 32 parameters") {
  const auto taking = [](int count) {
    return "fn f(" + times(count, "p{0}: int, ") + ") -> int { return 0" + times(count, " + p{0}") + " }\n" +
           showing("f(" + times(count, "{1}, ") + ")");
  };
  CHECK(run_source(taking(32)) == Lines{"528"});
  CHECK(refusal_of(taking(33)) == "a function has at most 32 parameters");
  CHECK(refusal_of("var f: fn(" + times(33, "int, ") + ")") == "a function has at most 32 parameters");
}

TEST_CASE("a function has 1,000 locals, of which most are past the registers") {
  const std::string locals = "var v0 = 0\n" + times(999, "var v{1} = v{0} + {1}\n");
  CHECK(run_source(in_init(locals + "v999 -= v200\nprint(\"{v999} {v159} {v160}\")")) == Lines{"479400 12720 12880"});
  CHECK(refusal_of(in_init(locals + "var more = 1")) == "a function has at most 1000 local names at once");
}

TEST_CASE("an expression holds as many values as there are registers, however many locals there are") {
  const auto holding = [](int count) {
    const std::string locals = times(500, "var v{0} = random(1)\n");
    const std::string sum = times(count / 3, "f(random(1), random(1), random(1), ") + "1" + times(count / 3, ")");
    return "fn f(a: int, b: int, c: int, d: int) -> int { return a + b + c + d + 1 }\n" +
           in_init(locals + "var y = " + sum + times(500, "\ny += v{0}") + "\nprint(\"{y}\")");
  };
  CHECK(run_source(holding(249)) == Lines{"84"});
  CHECK(refusal_of(holding(258)) == "this expression needs more than the 256 registers that a function has");
}

TEST_CASE("a function has 32,767 instructions, and a short jump crosses all of them") {
  const auto adding = [](int count) {
    return "fn f(x: int) -> int {\nfor i in 0..2 {\nif i == 1 {\n" + times(count, "x += i\n") + "}\n}\nreturn x\n}\n" +
           showing("f(0)");
  };
  CHECK(run_source(adding(32'750)) == Lines{"32750"});
  CHECK(refusal_of(adding(32'767)) == "`f` is longer than 32767 instructions");
}

TEST_CASE("types nest 32 deep") {
  const auto arrays = [](int depth) { return "var deep: " + times(depth, "[") + "int" + times(depth, "; 1]") + "\n"; };
  CHECK(run_source(arrays(32) + showing("deep" + times(32, "[x - 1]"))) == Lines{"0"});
  const std::string message = "types nest more than 32 levels deep here";
  CHECK(refusal_of(arrays(33)) == message);
  CHECK(refusal_of("struct S0 { a: int }\n" + times(5000, "struct S{1} {{ a: S{0} }}\n")) == message);
  CHECK(refusal_of("const A0 = 1\n" + times(5000, "const A{1} = [A{0}]\n")) == message);
}

TEST_CASE("tasks call tasks 32 deep, in whatever order they are declared") {
  const auto calling = [](int count) {
    return times(count - 1, "task t{0}() {{ t{1}() }}\n") +
           fmt::format("task t{}() {{ wait(); print(\"end\") }}\n", count - 1) + in_init("start t0()");
  };
  CHECK(run_source(calling(32), 2) == Lines{"end"});
  CHECK(refusal_of(calling(33)) == "tasks call tasks more than 32 levels deep here");
  CHECK(refusal_of("task t0() { wait() }\n" + times(32, "task t{1}() {{ t{0}() }}\n")) == refusal_of(calling(33)));
}

TEST_CASE("the types of all save variables have 100,000 parts") {
  const std::string wide = "enum Wide { " + times(999, "m{0}, ") + "}\n" + showing("1");
  CHECK(run_source(wide + times(100, "save var s{0}: Wide\n")) == Lines{"1"});
  CHECK(refusal_of(wide + times(101, "save var s{0}: Wide\n")) ==
        "the types of a cart's save variables have at most 100000 fields and enum members in all");
}

TEST_CASE("there are at most 20 errors") { CHECK(run_source(in_init(times(5000, "unknown{0}()\n"))).size() == 20); }

TEST_CASE("a file has 4 million tokens, and its path 255 bytes") {
  CHECK(run_source(in_init(std::string(3'900'000, ';')) + "fn update() { print(\"in\") }") == Lines{"in"});
  CHECK(refusal_of(in_init(std::string(4'000'000, ';'))) == "a file has at most 4 million words, numbers and symbols");
  const auto importing = [](size_t size) {
    const std::string path(size, 'p');
    return run_source(request_for({{"main.mote", "import \"" + path + "\"\n" + showing("1")}, {path, ""}}));
  };
  CHECK(importing(255) == Lines{"1"});
  CHECK(refusal_of(importing(256)) == "a file's path in its cart has at most 255 bytes");
}

// Each range takes about 80 nodes, to check its ends and say what is wrong with them.
TEST_CASE("the compiler refuses a cart that would take more than 384 MiB") {
  const std::string body = times(100, "s[a..a][a..a][a..a][a..a][a..a].len + ") + "0";
  CHECK(refusal_of("var s: string[9]\n" + times(300, "fn f{0}(a: int) -> int {{ return " + body + " }}\n")) ==
        "the cart is too large: working on it takes more than 384 MiB");
}

TEST_CASE("the limit on memory counts what one compilation holds, and no other thread or time") {
  const auto take_and_free = [](size_t mebibytes) { ::operator delete(::operator new(mebibytes << 20)); };
  lang::Sources sources;
  sources.add("main.mote", "");
  std::string held;
  sources.within_memory_limit([&] {
    held.reserve(200U << 20);
    take_and_free(100);
    take_and_free(100);
    std::thread(take_and_free, 200).join();
  });
  take_and_free(200);
  lang::Sources other;
  other.within_memory_limit([&] { take_and_free(200); });
  CHECK_FALSE(sources.out_of_memory());
  CHECK_THROWS_AS(sources.within_memory_limit([&] { take_and_free(194); }), Refusal);
  CHECK_THROWS_AS(sources.within_memory_limit([] { FAIL_CHECK("a later step ran"); }), Refusal);
}

TEST_CASE("wherever the compiler's memory runs out there is one error, with a place") {
  const std::string source = "struct Foe { hp: int }\nsave var best: Foe\n" +
                             times(100, "task t{0}(a: int) {{ wait(a)\nprint(\"{{best.hp + a}}\") }}\n") +
                             in_init("start t0(1)");
  int refusals = 0;
  for (size_t spare = 0;; spare += 32U << 10) {
    REQUIRE(spare < lang::max_compiler_memory);
    std::string ballast;
    const auto read = [&](const std::string& /*path*/) -> const std::string& {
      ballast.reserve(lang::max_compiler_memory - spare);
      return source;
    };
    try {
      if (compile({.read = read, .with_symbol_map = true}).symbol_map) {
        break;
      }
    } catch (const Refusal& refusal) {
      REQUIRE(refusal.diagnostics.size() == 1);
      CHECK(refusal.diagnostics[0].message.starts_with("the cart is too large"));
      CHECK(refusal.diagnostics[0].line > 0);
      ++refusals;
    }
  }
  CHECK(refusals > 10);
}

TEST_CASE("inlining stops before a few lines can fill memory with calls") {
  const std::string source = "fn a() {}\nfn b() {" + times(11, "a();") + "}\nfn c() {" + times(24, "b();") +
                             "}\nfn d() {" + times(49, "c();") + "}\nfn e() { for i in 0..2 {" + times(2000, "d();") +
                             "} }\n";
  CHECK(compile(request_for({{"main.mote", source}})).program.inlined_calls.size() < 1'000'000);
}

TEST_CASE("an error in a very long line is short") {
  const std::string source = in_init("var x = 1\n(x + /*" + std::string(100'000, '-') + "*/ x) = 2");
  try {
    compile(request_for({{"main.mote", source}}));
    FAIL("it compiled");
  } catch (const Refusal& refusal) {
    CHECK(refusal.diagnostics[0].message.ends_with("cannot be changed: it is a value, not a variable"));
    CHECK(refusal.diagnostics[0].message.size() + refusal.diagnostics[0].quote.size() < 2000);
  }
}

// Without care, each of these takes gigabytes or hours.
TEST_CASE("a short source cannot ask for work out of proportion") {
  CHECK(run_source("fn f0() {}\n" + times(100, "fn f{1}(a = f0, b = f{0}, c = f{0}) {{}}\n") + showing("1")) ==
        Lines{"1"});
  CHECK(run_source("const BIG = [1; 200_000]\nfn size(items: [int]) -> int { return items.len }\n" +
                   times(20'000, "fn f{0}() {{ size(BIG) }}\n") + showing("size(BIG)")) == Lines{"200000"});
  const std::string wide = "enum Wide { " + times(10'000, "m{0}, ") + "}\nvar w = Wide.m9999\n";
  CHECK(run_source(wide + times(10'000, "fn f{0}() {{ print(\"{{w}}\") }}\n") + showing("w")) == Lines{"m9999"});

  const std::string message = "working out the cart's constants takes more than 64 MiB";
  CHECK(refusal_of(times(10'000, "const T{0} = [1; 200_000]\n")) == message);
  CHECK(refusal_of(wide + times(10'000, "const T{0}: [u8; Wide] = [else: 1]\n")) == message);
  CHECK(refusal_of("const S0 = \"" + std::string(400'000, 's') + "\"\n" + times(10'000, "const S{1} = \"{{S0}}\"\n")) ==
        message);
}

}  // namespace
}  // namespace mote::testing
