// The language server's quick fixes.
#include "tools/lsp/quick_fixes.hpp"

#include "tools/desk.hpp"

namespace mote::lsp {
namespace {

class Fixer : public Desk {
 public:
  // The whole document after each fix that is offered.
  Lines fixed_files(const std::string& text, const std::string& name = "game/main.mote") {
    type(text, name);
    Lines results;
    for (const QuickFix& fix : quick_fixes(workspace, *this / name, {{}, {99}})) {
      if (fix.diagnostic.severity == severity) {
        results.push_back(edited(*this / name, fix.edits.at(*this / name)));
      }
    }
    return results;
  }

  // The same for the body of a function.
  Lines fixed(const std::string& body) {
    const std::string start = "import \"parts/foes.mote\"\nfn f(foe: ref Foe) {\n";
    Lines results = fixed_files(start + body + "\n}");
    for (std::string& result : results) {
      result = result.substr(start.size(), result.size() - start.size() - 2);
    }
    return results;
  }

  Diagnostic::Severity severity = Diagnostic::Severity::error;
};

TEST_CASE_FIXTURE(Fixer, "a slip in a name, a field, a member or an argument's name is changed to what was meant") {
  CHECK(fixed("print(\"é\"); hert(foe)") == Lines{"print(\"é\"); hurt(foe)"});
  CHECK(fixed("foe.kynd = .rover") == Lines{"foe.kind = .rover"});
  CHECK(fixed("foe.kind = .turet") == Lines{"foe.kind = .turret"});
  CHECK(fixed("hurt(foe, lowd: true)") == Lines{"hurt(foe, loud: true)"});
  CHECK(fixed("foe.kind = rover") == Lines{"foe.kind = .rover"});
}

TEST_CASE_FIXTURE(Fixer, "a missing import is added, from the cart or the library, in its place among the others") {
  CHECK(fixed_files("// About.\n\nvar a: Foe") == Lines{"// About.\n\nimport \"parts/foes.mote\"\n\nvar a: Foe"});
  CHECK(fixed_files("// About a.\nvar a: Foe", "game/deep/a.mote") ==
        Lines{"import \"../parts/foes.mote\"\n\n// About a.\nvar a: Foe"});
  CHECK(fixed_files("import boxes  // Why.\nimport shake\nfn f() -> fix { return ease_in(1) }") ==
        Lines{"import boxes  // Why.\nimport easing\nimport shake\nfn f() -> fix { return ease_in(1) }"});
  CHECK(fixed_files("import \"parts/foes.mote\"\nfn f() { particles.reset() }") ==
        Lines{"import particles\nimport \"parts/foes.mote\"\nfn f() { particles.reset() }"});
  CHECK(fixed_files("const A = secret").empty());
}

TEST_CASE_FIXTURE(Fixer, "a match gets an arm for each member that it leaves out") {
  CHECK(fixed("    match foe.kind {}") ==
        Lines{"    match foe.kind {\n        .rover => {}\n        .turret => {}\n    }"});
  CHECK(fixed("match foe.kind {\n    Kind.turret => clear()  // Why.\n}") ==
        Lines{"match foe.kind {\n    Kind.turret => clear()  // Why.\n    .rover => {}\n}"});
  const std::string start =
      "enum E { a(n: int), b(n: int) }\nfn f(e: E) -> int {\n    return match e {\n        .a(n) => n";
  CHECK(fixed_files(start + "\n    }\n}") == Lines{start + "\n        .b => fail(\"no value for .b\")\n    }\n}"});
}

TEST_CASE_FIXTURE(Fixer, "a hint that has one mechanical cure is carried out") {
  CHECK(fixed("march()") == Lines{"start march()"});
  CHECK(fixed("start march") == Lines{"start march()"});
  CHECK(fixed("foe.hp = frame") == Lines{"foe.hp = frame()"});
  CHECK(fixed("print(foe.hp)") == Lines{"print(\"{foe.hp}\")"});
  CHECK(fixed("foe.hp == 1") == Lines{"foe.hp = 1"});
  CHECK(fixed("for i in 8 {}") == Lines{"for i in 0..8 {}"});
  CHECK(fixed("if [1].index_of(1) {}") == Lines{"if [1].index_of(1) != none {}"});
  CHECK(fixed("foe.hp = foe.hp()") == Lines{"foe.hp = foe.hp"});
  CHECK(fixed("total = 1") == Lines{"var total = 1"});
  CHECK(fixed_files("fn f() -> int { 1 + 2 }") == Lines{"fn f() -> int { return 1 + 2 }"});
  CHECK(fixed_files("import \"parts/foes\"") == Lines{"import \"parts/foes.mote\""});
  write("game/mine.mote", "fn reset() {}");
  CHECK(fixed_files("import mine") == Lines{"import \"mine.mote\""});
  const std::string imports = "import particles\nimport \"mine.mote\"\n";
  CHECK(fixed_files(imports + "fn f() { reset() }") ==
        Lines{imports + "fn f() { particles.reset() }", imports + "fn f() { mine.reset() }"});
}

TEST_CASE_FIXTURE(Fixer, "another language's words are changed to Mote's, but a mere example is not offered") {
  CHECK(fixed("if true and false {}") == Lines{"if true && false {}"});
  CHECK(fixed("if foe.hp ~= 1 {}") == Lines{"if foe.hp != 1 {}"});
  CHECK(fixed("local x = 1") == Lines{"var x = 1"});
  CHECK(fixed("cls()") == Lines{"clear()"});
  CHECK(fixed_files("function f() {}") == Lines{"fn f() {}"});
  CHECK(fixed("if btnp(5) {}").empty());
  CHECK(fixed("foe.hp = mid(0, 1, 2)").empty());
}

TEST_CASE_FIXTURE(Fixer, "what is never used is removed, or marked with `_` wherever it is named") {
  severity = Diagnostic::Severity::warning;
  CHECK(fixed_files("// About.\n\nimport boxes  // Why.\n\nfn f() {}") == Lines{"// About.\n\nfn f() {}"});
  CHECK(fixed_files("fn f() { var n = random(2) }") == Lines{"fn f() { var _n = random(2) }"});
  CHECK(fixed_files("fn f(n: int) { f(n: 1) }") == Lines{"fn f(_n: int) { f(_n: 1) }"});
  CHECK(fixed_files("var a = 1\n\n// Old.\nprivate fn f() {\n}\n\nvar b = 1\n") ==
        Lines{"var a = 1\n\n// Old.\nprivate fn _f() {\n}\n\nvar b = 1\n", "var a = 1\n\nvar b = 1\n"});
}

TEST_CASE_FIXTURE(Fixer, "a copy that is changed in vain becomes a reference, unless a caller could not give one") {
  severity = Diagnostic::Severity::warning;
  CHECK(fixed("var other = foe\nother.hp = 1") == Lines{"ref other = foe\nother.hp = 1"});
  CHECK(fixed_files("fn reset(n: int) { n = 0 }") == Lines{"fn reset(n: ref int) { n = 0 }"});
  CHECK(fixed_files("fn reset(n: int) { n = 0 }\nfn f() { reset(1) }").empty());
}

}  // namespace
}  // namespace mote::lsp
