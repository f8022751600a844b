// What a reload does to tasks that are waiting.
#include <doctest/doctest.h>

#include <filesystem>

#include "tools/reload_rig.hpp"

namespace mote {
namespace {

// Its tasks wait while they hold every kind of thing that a frame can.
const std::string busy_tasks = R"(
struct Enemy { name: str, hp: int, think: fn(int) -> int }
enum Side { left, right }
const STEPS = [3, 4, 5]
var enemies: list[Enemy; 4]
var scores: [int; Side]
var notice: string[8] = "abc"
fn twice(n: int) -> int { return 2 * n }

task drain(hp: ref int, amounts: [int]) {
    for amount in amounts { hp -= amount; wait(); print("hp {hp}") }
}
task spell(word: str) {
    for letter in word { wait(); print("{word} {letter}") }
}
task script(enemy: ref Enemy, rounds: int) {
    var own = [10, 20, 30]
    var part = own[1..3]
    var view: str = notice
    var copy = enemy
    ref dot = screen[5]
    while rounds > 0 {
        rounds -= 1
        drain(enemy.hp, STEPS)
        drain(own[rounds + 1], [1, 2])
        drain(copy.hp, part)
        spell("r{rounds}")
        notice += "x"
        dot += 1
        for other in enemies { wait(2); other.hp = other.think(other.hp); print("{other.name} {other.hp}") }
        for side, score in scores { wait(); score += 1; print("{side} {score}") }
        for word in ["one", "two"] { wait(); print("{word} {view} {part[1]} {copy.name} {screen[5]}") }
    }
    print("done")
}
fn init() {
    enemies.push({ name: "ant", hp: 50, think: twice })
    enemies.push({ name: "bee", hp: 60, think: twice })
    start script(enemies[1], 2)
    start spell("hello")
}
fn update() { print("{running(spell)}") }
)";

TEST_CASE_FIXTURE(ReloadRig, "unchanged tasks do not notice a reload at any frame, though everything has moved") {
  constexpr int frames = 40;
  begin(busy_tasks);
  const std::string unbroken = play(frames);
  REQUIRE(unbroken.find("done") != std::string::npos);
  begin(busy_tasks);
  std::string printed;
  for (int frame = 0; frame < frames; ++frame) {
    printed += play();
    const bool is_wide = source.find("tag: u8") != std::string::npos;
    edit(is_wide ? "{ tag: u8, name" : "{ name", is_wide ? "{ name" : "{ tag: u8, name");
    CHECK(notes == "");
  }
  CHECK(printed == unbroken);
}

TEST_CASE_FIXTURE(ReloadRig, "a changed task starts again with the arguments that it was given") {
  begin(R"(task count(left: int) { while left > 0 { print("{left}"); left -= 1; wait(2) } }
    fn init() { start count(5) })");
  CHECK(play(4) == "5|4|");
  edit("left -= 1;", "left  -=  1; /* spaces and comments change nothing */");
  CHECK(play(2) == "3|");
  change("left: int", "left: int, mark = \"!\"");
  edit("{left}", "{left}{mark}");
  CHECK(notes == "`count` in main.mote starts again\n");
  CHECK(play(3) == "5!|4!|");
}

TEST_CASE_FIXTURE(ReloadRig, "a task goes on with edited constants and functions") {
  begin(R"(const MARK = "a"
    fn scaled(n: int) -> int { return n }
    task count() { for i in 0..9 { var shown = scaled(i); wait(); print("{MARK}{shown}") } }
    fn init() { start count() })");
  CHECK(play(3) == "a0|a1|");
  change("\"a\"", "\"bb\"");
  edit("return n", "var table = [n, 10 * n]; return table[1]");
  CHECK(play(2) == "bb2|bb30|");
}

TEST_CASE_FIXTURE(ReloadRig, "when only an awaited task has changed, the one that waits for it keeps its place") {
  begin(R"(task inner(round: int) { print("in {round}"); wait(100) }
    task outer() { for round in 0..3 { inner(round) }; print("end") }
    fn init() { start outer() })");
  CHECK(play(110) == "in 0|in 1|");
  edit("wait(100)", "wait()");
  CHECK(notes == "`inner` in main.mote starts again\n");
  reload();
  CHECK(play(3) == "in 1|in 2|end|");
}

TEST_CASE_FIXTURE(ReloadRig, "a task whose reference leads nowhere starts again, or stops if that is an argument") {
  begin(R"(var items = [0; 4]
    task each() { for index, item in items { wait(); item += 1; print("{index}") } }
    task bump(item: ref int) { while true { item += 1; wait() } }
    fn init() { start each(); start bump(items[3]) }
    fn update() { if !running(bump) { print("stopped") } })");
  CHECK(play(4) == "0|1|2|");
  change("items[3]", "items[1]");
  edit("[0; 4]", "[0; 2]");
  CHECK(notes ==
        "`each` in main.mote starts again\n`bump` in main.mote has stopped, because its arguments no longer fit\n");
  CHECK(play(2) == "stopped|stopped|0|");
}

TEST_CASE_FIXTURE(ReloadRig, "a task stops when nothing starts it any more") {
  begin("task tick() { while true { print(\"tick\"); wait() } }\nfn init() { start tick() }");
  CHECK(play(2) == "tick|tick|");
  edit("start tick()", "");
  CHECK(play(2).empty());
}

// The bot's recording is played again, on two builds by turns.
TEST_CASE_FIXTURE(ReloadRig, "Corefall plays the same game however often it is reloaded") {
  constexpr int frames_between_reloads = 97;
  std::filesystem::copy(MOTE_SOURCE_DIR "/cart/corefall", *this / "game", std::filesystem::copy_options::recursive);
  begin(read("game/main.mote"),
        {.timeline = {.record = true}, .script = {.autoplay = true}, .limits = {.until = "boss"}});
  std::string unbroken;
  while (!session->over() && !session->fault()) {
    unbroken += play();
  }
  const Replay recording = session->recording();
  const Framebuffer last_screen = session->machine().video().screen;

  const LoadedCart plain = load_cart({*this / "game"}, Purpose::reload);
  reload();
  const LoadedCart moved = load_cart({*this / "game"}, Purpose::reload);
  session.emplace(plain, RunOptions{.script = {.replay = recording, .end_with_replay = true}});
  std::string printed;
  for (int turn = 0; !session->over() && !session->fault(); ++turn) {
    printed += play(frames_between_reloads);
    CHECK(session->reload(turn % 2 == 0 ? moved : plain).empty());
  }
  CHECK(printed == unbroken);
  CHECK(session->machine().video().screen == last_screen);
}

}  // namespace
}  // namespace mote
