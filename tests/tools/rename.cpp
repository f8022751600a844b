// The language server's rename: what it changes, and what it refuses.
#include "tools/lsp/rename.hpp"

#include "tools/desk.hpp"

namespace mote::lsp {
namespace {

class Renamer : public Desk {
 public:
  // The main file after its first line, or else why the rename is refused. The other files' new texts go in `others`.
  std::string renamed(const std::string& text, const std::string& name) {
    others.clear();
    try {
      for (const auto& [file, edits] : rename(workspace, main, type_main(text), name)) {
        others[file.substr(file.rfind('/') + 1)] = edited(file, edits);
      }
    } catch (const Refusal& refusal) {
      return refusal.diagnostics.front().message;
    }
    const std::string result = others["main.mote"];
    others.erase("main.mote");
    return result.substr(result.find('\n') + 1);
  }

  bool has_now(const std::string& file, const std::string& part) {
    return others[file].find(part) != std::string::npos;
  }

  std::map<std::string, std::string> others;
};

TEST_CASE_FIXTURE(Renamer, "a rename reaches other files, tests, and files that nothing imports yet") {
  write("game/tests.mote", "import \"parts/foes.mote\"\ntest \"t\" { foes.hurt(foes[0]) }");
  write("game/later.mote", "import \"parts/foes.mote\"\r\nfn f() { hurt(foes[1]) }\r\n");
  write("game/apart.mote", "fn hurt() {}");
  CHECK(renamed("test import \"tests.mote\"\nfn f() { hu$rt(foes[0]) }  // hurt", "wound") ==
        "test import \"tests.mote\"\nfn f() { wound(foes[0]) }  // hurt");
  CHECK(others.size() == 3);
  CHECK(has_now("foes.mote", "fn wound(foe"));
  CHECK(has_now("tests.mote", "foes.wound(foes[0])"));
  CHECK(has_now("later.mote", "\r\nfn f() { wound(foes[1]) }\r\n"));
}

TEST_CASE_FIXTURE(Renamer, "a rename of a local leaves its namesakes, and reaches into strings") {
  CHECK(renamed("fn f(n: int) { var $a = n; print(\"é a {a:2}\"); if a > 0 { var a = 2; a += 1 } }", "b") ==
        "fn f(n: int) { var b = n; print(\"é a {b:2}\"); if b > 0 { var a = 2; a += 1 } }");
  CHECK(renamed("fn f() { for i, $x in foes { if x.hp == i { remove x } } }", "foe") ==
        "fn f() { for i, foe in foes { if foe.hp == i { remove foe } } }");
}

TEST_CASE_FIXTURE(Renamer, "a shorthand field is written out when its field or its value is renamed") {
  CHECK(renamed("fn f(hp: int) { foes.push({ hp }).$hp += 1 }", "health") ==
        "fn f(hp: int) { foes.push({ health: hp }).health += 1 }");
  CHECK(has_now("foes.mote", "foe.health -= damage"));
  CHECK(renamed("fn f($hp: int) { foes.push({ hp }).hp += 1 }", "n") ==
        "fn f(n: int) { foes.push({ hp: n }).hp += 1 }");
}

TEST_CASE_FIXTURE(Renamer, "a rename reaches named arguments, members in every form, types and tasks") {
  CHECK(renamed("fn f() { hurt(foes[0], $loud: true) }", "noisy") == "fn f() { hurt(foes[0], noisy: true) }");
  CHECK(has_now("foes.mote", "noisy = false"));
  CHECK(
      renamed("const T: [int; Kind] = [.rover: 1, else: 2]\nfn f() { match Kind.$rover { .rover => {}, else => {} } }",
              "tank") ==
      "const T: [int; Kind] = [.tank: 1, else: 2]\nfn f() { match Kind.tank { .tank => {}, else => {} } }");
  CHECK(renamed("fn f(a: [$Foe]) -> foes.Foe { return Foe { hp: 1 } }", "Enemy") ==
        "fn f(a: [Enemy]) -> foes.Enemy { return Enemy { hp: 1 } }");
  CHECK(renamed("fn f() { start $march(); if running(march) { stop march } }", "go") ==
        "fn f() { start go(); if running(go) { stop go } }");
}

TEST_CASE_FIXTURE(Renamer, "a rename reaches generics, payloads, closures and calls on a receiver") {
  CHECK(renamed("fn g[$T; N](a: list[T; N]) -> T { var T = a[0]; return T }\nfn f() { g(foes) }", "Item") ==
        "fn g[Item; N](a: list[Item; N]) -> Item { var T = a[0]; return T }\nfn f() { g(foes) }");
  CHECK(renamed("enum E { a($n: int) }\nfn f(e: E) { match e { .a(n: n) => f(.a(n: n)) } }", "size") ==
        "enum E { a(size: int) }\nfn f(e: E) { match e { .a(size: n) => f(.a(size: n)) } }");
  CHECK(renamed("fn f($n: int) { foes.count(fn(foe) => foe.hp > n) }", "least") ==
        "fn f(least: int) { foes.count(fn(foe) => foe.hp > least) }");
  CHECK(renamed("fn f() { foes[0].$hurt() }", "wound") == "fn f() { foes[0].wound() }");
  CHECK(renamed("fn g[T](a: T) -> int { return a.hp }\nfn f() { foes[0].$hp = g(foes[1]) }", "life") ==
        "fn g[T](a: T) -> int { return a.life }\nfn f() { foes[0].life = g(foes[1]) }");
}

TEST_CASE_FIXTURE(Renamer, "a rename is refused where a generic leaves a name's meaning in doubt") {
  const std::string generic = "fn g[T](a: T) -> int { return a.hp + TOUGH }\n";
  CHECK(renamed(generic + "struct S { $hp: int }\nfn f() { g(foes[0]); g(S {}) }", "life") ==
        "`hp` at main.mote:2 has another meaning too");
  CHECK(renamed(generic + "const N = $TOUGH", "HARD") ==
        "there is no telling what `TOUGH` means at main.mote:2, until something uses `g`");
  CHECK(renamed("fn $g(foe: Foe) {}\nfn f() { foes[0].hurt() }", "hurt").starts_with("`hurt` would change"));
}

TEST_CASE_FIXTURE(Renamer, "a prefix is renamed in its own file, and gains an `as` if it has none") {
  CHECK(renamed("import easing as $e\nfn f() -> fix { return e.ease_in(1) }", "curve") ==
        "import easing as curve\nfn f() -> fix { return curve.ease_in(1) }");
  CHECK(renamed("import easing\nfn f() -> fix { return $easing.ease_in(1) }", "curve") ==
        "import easing as curve\nfn f() -> fix { return curve.ease_in(1) }");
  CHECK(others.empty());
  CHECK(renamed("import $easing", "curve") == "this names a file, which cannot be renamed from here");
}

TEST_CASE_FIXTURE(Renamer, "the names of the console, the assets and the library are not renamed, nor hidden") {
  CHECK(renamed("fn f() { $clear() }", "x") == "`clear` is built in, or is named by the cart's assets");
  CHECK(renamed("fn f() { play(.$jump) }", "x") == "`jump` is built in, or is named by the cart's assets");
  CHECK(renamed("fn f() { foes.$clear() }", "x") == "`clear` is built in, or is named by the cart's assets");
  CHECK(renamed("import boxes\nvar b: $Box", "x") == "`Box` belongs to the standard library");
  CHECK(renamed("fn $update() {}", "x") == "the console calls `update` by that name");
  CHECK(renamed("fn $f() {}", "draw") == "the console would call a function named `draw`");
  CHECK(renamed("fn $f() {}", "while") == "`while` is a reserved word");
  CHECK(renamed("fn $f() {}", "2 x").starts_with("`2 x` is not a name"));
  CHECK(renamed("fn $f() {}", "print") == "`print` is built in, and would be hidden");
  CHECK(renamed("import easing\nfn $f() {}", "lerp") ==
        "`lerp` is a name of the library `easing`, and would be hidden");
  CHECK(renamed("struct S { $a: int }", "text") == "struct S { text: int }");
  CHECK_THROWS_AS(name_to_rename(workspace, main, type_main("fn f() { $clear() }")), Refusal);
  CHECK_FALSE(name_to_rename(workspace, main, type_main("fn f() { $ }")));
}

TEST_CASE_FIXTURE(Renamer, "a rename that would clash, or change what a name means, is refused with the place") {
  CHECK(renamed("fn $f() {}\nfn g() {}", "g") == "`g` would clash at main.mote:3: `g` is already declared on line 2");
  CHECK(renamed("fn f() { foes[0].$hp = 1 }", "kind").starts_with("`kind` would clash at parts/foes.mote:"));
  CHECK(renamed("var a = 1\nfn f($b: int) -> int {\nreturn a + b }", "a") ==
        "`a` would change what `a` means at main.mote:4");
  CHECK(renamed("var $a = 1\nfn f(b: int) -> int { return a + b }", "b") ==
        "`b` would change what `a` means at main.mote:3");
  CHECK(renamed("const $A = 1\nconst B = TOUGH", "TOUGH") == "`TOUGH` would change what `TOUGH` means at main.mote:3");
  write("game/more.mote", "const MANY = 1");
  CHECK(renamed("import \"more.mote\"\nconst B = $MANY + TOUGH", "TOUGH").ends_with("more than one imported file"));
}

TEST_CASE_FIXTURE(Renamer, "an error stops a rename only if it may hide a use") {
  CHECK(renamed("var $a = 1\nfn f() { a += 1; oops() }", "b") == "var b = 1\nfn f() { b += 1; oops() }");
  CHECK(renamed("var $a = 1\nfn f() { oops(a) }", "b") ==
        "there is no telling what `a` means at main.mote:3; mend the error at main.mote:3 first");
  CHECK(renamed("fn g() { var $a = 1 }\nfn f() { oops(a) }", "b") == "fn g() { var b = 1 }\nfn f() { oops(a) }");
}

}  // namespace
}  // namespace mote::lsp
