// What the debugger shows of a stop, and what it makes of expressions there.
#include <filesystem>

#include "core/snapshot.hpp"
#include "debug_rig.hpp"
#include "platform/files.hpp"

namespace mote {
namespace {

// Steps through a script, and checks each line that it can foretell. Gives their number.
size_t forecast_prints(const std::string& script) {
  DebugRig rig(script, {.limits = {.frames = 30}});
  rig.debugger.stop_at_faults(false);
  std::vector<std::pair<size_t, std::string>> forecasts;  // where in the output each is due, or later
  rig.enter();
  for (int steps = 0; rig.debugger.stop() && steps < 400; ++steps, rig.step(Debugger::Step::in)) {
    const std::string statement = rig.place().substr(rig.place().find(' ') + 1);
    const size_t end = statement.find("\")");
    if (statement.starts_with("print(\"") && end == statement.rfind("\")") && end != std::string::npos) {
      const Answer answer = rig.debugger.evaluate(statement.substr(6, end - 5), rig.frame());
      forecasts.emplace_back(rig.printed.size(), std::string(answer.value.text()) + "\n");
    }
  }
  rig.run();
  for (const auto& forecast : forecasts) {
    CAPTURE(forecast.second);
    CAPTURE(rig.printed);
    CHECK(("\n" + rig.printed).find("\n" + forecast.second, forecast.first) != std::string::npos);
  }
  return forecasts.size();
}

}  // namespace

TEST_CASE("each bundled cart has the same bytecode with debug information as without") {
  for (const std::string_view name : bundled_cart_names()) {
    const LoadedCart loaded = load_cart({std::string(name)});
    if (!loaded.cart->program.files.at(0).ends_with(".mote")) {
      continue;
    }
    CAPTURE(name);
    const Debugger debugger(loaded, {});
    CHECK((debugger.info().program() == loaded.cart->program));
  }
}

// The cart's own `print` is the judge, in scripts that use every part of the language.
TEST_CASE("what a `print` is about to print is what the debugger makes of its argument") {
  size_t compared = 0;
  for (const auto& entry : std::filesystem::directory_iterator(MOTE_SOURCE_DIR "/tests/lang/scripts/language")) {
    const Bytes file = entry.is_regular_file() ? read_file(entry.path(), max_source_size) : Bytes();
    const std::string scripts(as_text(file));
    for (size_t start = 0, end = 0; end != std::string::npos; start = end) {
      end = scripts.find("\n// ---", start + 1);
      const std::string script = scripts.substr(start, end - start);
      CAPTURE(script);
      if (script.find("import") == std::string::npos && script.find("fn print") == std::string::npos) {
        compared += forecast_prints(script);
      }
    }
  }
  CHECK(compared > 50);
}

TEST_CASE("every kind of local shows as the source would write it") {
  DebugRig rig(R"(enum Kind { rover, turret }
struct Foe { kind: Kind, at: [fix; 2], think: fn(int) -> int }
const SPEEDS = [1, 2, 3]
var foes: list[Foe; 4]
var score = 5
fn same(n: int) -> int { return n }
fn show(foe: Foe, speeds: [int], name: str, loud = true) {
    const LIMIT = 0.1
    var small: i16 = -3
    var word: string[4] = "a\n"
    var counts: [u8; Kind] = [.turret: 200, else: 1]
    var many = [7; 100]
    ref points = score
    ref table = SPEEDS
    ref first = foes[0]
    ref second = counts[.turret]
    for kind in Kind {
        clear(0)
    }
}
fn init() {
    foes.push({})
    show({ kind: .turret, at: [-1.5, 2], think: same }, SPEEDS[1..3], "n{score}")
})");
  rig.break_at("clear(0)");
  rig.run();
  CHECK(rig.stack() ==
        R"(show(foe = { kind: .turret, at: [-1.5, 2], think: same }, speeds = [2, 3], name = "n5", loud = true, )"
        R"(LIMIT = 0.1, small = -3, word = "a\n", counts = [1, 200], many = [7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, )"
        R"(7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, ... 100 in all], points = 5, table = [1, 2, 3], )"
        R"(first = { kind: .rover, at: [0, 0], think: <not set> }, second = 200, kind = .rover) init())");
  CHECK(rig.value("foe.think(table[small + 5] + second) * LIMIT") == "20.30124");
  CHECK(rig.value("kind == .rover && loud") == "true");
  CHECK(rig.value("foes.len") == "1");
  CHECK(rig.value("loud", 1).starts_with("error: unknown name `loud`"));
}

TEST_CASE("optionals, payloads, pools and tables show as the source would write them") {
  DebugRig rig(R"(enum Effect { rest, heal(amount: int) }
fn init() {
    var maybe: [int?; 2] = [none, 3]
    var effects: [Effect; 2] = [.rest, .heal(4)]
    var all: pool[int; 4]
    var gone = all.add(5)
    all.add(6)
    all.remove(gone)
    var ages: table[str, int; 4]
    ages["Ada"] = 36
    clear(0)
})");
  rig.break_at("clear(0)");
  rig.run();
  CHECK(rig.stack() == R"(init(maybe = [none, 3], effects = [.rest, .heal(amount: 4)], all = [#1: 6], )"
                       R"(gone = <handle #0>, ages = ["Ada": 36]))");
  CHECK(rig.value("ages.get(\"Bo\") ?? maybe.count(fn(n) => n != none)") == "1");
  CHECK(rig.value("effects[1].heal.amount") == "4");
}

TEST_CASE("each instance of a generic shows its own locals, and a closure those that it uses") {
  DebugRig rig(R"(fn apply[T](item: T, act: fn(T)) {
    var copy = item
    act(copy)
}
fn init() {
    var total = 0.5
    apply(true, fn(_) {})
    apply(2, fn(n) {
        total += n
    })
})");
  rig.break_at("act(copy)");
  rig.run();
  CHECK(rig.value("copy") == "true");
  rig.run();
  CHECK(rig.value("copy") == "2");
  rig.break_at("total += n");
  rig.run();
  CHECK(rig.value("total + n") == "2.5");
}

TEST_CASE("an expression may do anything, and changes nothing") {
  DebugRig rig(R"(var queue: list[int; 4] = [1, 2]
fn take() -> int {
    print("taken")
    return queue.pop() + random(1)
}
fn leave() -> int { quit() }
fn update() {
    var n = 1
    {
        var n = 2
        clear(n)
    }
})");
  rig.break_at("clear(n)");
  rig.run();
  const uint64_t before = state_hash(rig.stop().machine);
  for (int round = 0; round < 2; ++round) {
    CHECK(rig.value("take() * 10 + take()") == "21");
    CHECK(rig.value("queue[n]") == "error: index 2 is out of range: the length is 2");
    CHECK(rig.value("leave()") == "error: this quits the cart");
    CHECK(rig.value("n = 3").starts_with("error: expected the end of the expression"));
    CHECK(rig.value("clear(0)") == "error: this gives no value");
    CHECK(rig.value("wait()").starts_with("error: only a task can wait"));
    CHECK(rig.value("").starts_with("error: expected"));
    CHECK(rig.value(std::string(5000, '(')).starts_with("error: this nests"));
    CHECK(rig.value("queue") == "[1, 2]");
  }
  CHECK(state_hash(rig.stop().machine) == before);
  CHECK(rig.printed == "");
}

TEST_CASE("an expression reaches any file's names through its prefix, even private ones and unused library code") {
  TemporaryFolder folder;
  folder.write("boss.mote", "import \"parts/arm.mote\"\nprivate var phase = 2\nfn fight() { clear(phase + reach) }");
  folder.write("parts/arm.mote", "struct Arm { x: int }\nvar reach = 9\nprivate var x = 1\nvar arm = Arm { x: 4 }");
  const std::string main =
      folder.write("main.mote", "import \"boss.mote\"\nimport easing\nvar lives = 3\nfn update() { fight() }");
  DebugRig rig(load_cart({main}), {.limits = {.frames = 1}});
  rig.enter();
  CHECK(rig.value("boss.phase + arm.reach") == "11");
  CHECK(rig.value("phase").starts_with("error: `phase` is private"));
  CHECK(rig.value("ease_in(0.5)") == "0.25");
  rig.step(Debugger::Step::in);
  CHECK(rig.value("phase + main.lives + arm.x") == "9");
}

TEST_CASE("expressions work in a cart that all but fills RAM") {
  DebugRig rig("var big: [u8; 1_000_000]\nfn update() {\n  var pair = [big[5], 2]\n  clear(pair[1])\n}");
  rig.break_at("clear");
  rig.run();
  CHECK(rig.value("\"{pair[1]} of {big.len}\"") == "\"2 of 1000000\"");
  CHECK(rig.value("[1; 100_000]").starts_with("error: this needs 400000 bytes of RAM"));
  CHECK(rig.value("pair") == "[0, 2]");
}

}  // namespace mote
