// Sessions: where input comes from, when a run ends, and what lasts through a restart.
#include <doctest/doctest.h>

#include <utility>

#include "core/snapshot.hpp"
#include "formats/stored/replay_text.hpp"
#include "tools/run/run.hpp"
#include "tools/source_cart.hpp"

namespace mote {
namespace {

using Lines = std::vector<std::string>;

// A commits a higher score, B faults and X quits. Its state depends on the seed and on every kind of input.
constexpr std::string_view scoring_cart = R"(
save var score: int
var noise = 0
fn init() { print("score {score}") }
fn update() {
    noise = noise * 31 + random(1000) + pointer_x() + typed()
    if pressed(.a) {
        score += 1
        commit()
        event("scored {score}")
    }
    if pressed(.b) { fail("b is broken") }
    if pressed(.x) { quit() }
}
)";

constexpr Input press_a{bit(Button::a)};
constexpr Input press_b{bit(Button::b)};

struct MemoryStore : SaveStore {
  SaveData kept;
  std::vector<Diagnostic> notices;

  SaveData load(const SaveData& /*untouched*/) override { return kept; }
  void store(Commit commit) override { kept = commit.save; }
  std::vector<Diagnostic> take_notices() override { return std::exchange(notices, {}); }
};

RunOptions replaying(std::string_view text) {
  return {.script = {.replay = parse_replay("", text), .end_with_replay = true}};
}

// Steps until the run stops, and gives what the cart said.
Lines run_out(Run& session) {
  Lines said;
  while (!session.over() && !session.fault()) {
    for (const Message& message : session.step().messages) {
      said.push_back(message.text);
    }
  }
  return said;
}

uint64_t hash_after_replay(std::string_view source, const Replay& recording) {
  Run session(cart_from_source(source), replaying(format_replay(recording)));
  run_out(session);
  CHECK(session.take_notices().empty());
  return state_hash(session.machine());
}

TEST_CASE("a run ends at its frame limit, and further steps do nothing") {
  Run session(cart_from_source(scoring_cart), {.limits = {.frames = 3}});
  run_out(session);
  CHECK(session.step(press_a).messages.empty());
  CHECK(session.machine().frame == 3);
}

TEST_CASE("a run ends with the frame of the event that it waits for") {
  RunOptions options = replaying("2 -\n1 a\n1 -\n1 a\n9 -");
  uint64_t frames = 0;
  SUBCASE("by its first word") {
    options.limits.until = "scored";
    frames = 3;
  }
  SUBCASE("by its whole text") {
    options.limits.until = "scored 2";
    frames = 5;
  }
  SUBCASE("never by a print or by part of a word") {
    options.limits.until = "score";
    frames = 14;
  }
  Run session(cart_from_source(scoring_cart), options);
  run_out(session);
  CHECK(session.totals().frames == frames);
  CHECK(session.totals().reached_event == (frames < 14));
}

TEST_CASE("a run ends when the cart quits") {
  Run session(cart_from_source(scoring_cart), replaying("4 -\n100 x"));
  run_out(session);
  CHECK(session.totals().frames == 5);
  CHECK_FALSE(session.totals().faulted);
}

TEST_CASE("live input counts only once the replay has run out") {
  Run session(cart_from_source(scoring_cart), {.script = {.replay = parse_replay("", "1 up")}});
  session.step(press_a);
  CHECK(session.machine().input.buttons == bit(Button::up));
  session.step(press_a);
  CHECK(session.machine().input == press_a);
}

TEST_CASE("a restart keeps what was committed, and frames go on being counted") {
  std::vector<uint64_t> frames;
  RunOptions options = replaying("1 a\nrestart\n1 -");
  options.listener.on_frame = [&](uint64_t frame, const Output& /*output*/) { frames.push_back(frame); };
  Run session(cart_from_source(scoring_cart), options);
  CHECK(run_out(session) == Lines{"score 0", "scored 1", "score 1"});
  CHECK(frames == std::vector<uint64_t>{0, 1});
}

TEST_CASE("a fault stops the cart and not the run, and a restart clears it") {
  Lines reports;
  Run session(cart_from_source(scoring_cart),
              {.listener = {.on_fault = [&](const std::string& report) { reports.push_back(report); }}});
  session.step(press_b);
  session.step(press_b);
  CHECK(reports == Lines{session.fault().value()});
  CHECK(session.totals().frames == 1);
  CHECK_FALSE(session.over());
  session.restart();
  CHECK_FALSE(session.fault());
  CHECK(session.totals().faulted);
}

TEST_CASE("a recording brings back the seed, the starting save, all input, faults and restarts") {
  MemoryStore store;
  Run(cart_from_source(scoring_cart), {.saves = &store}).step(press_a);
  Run played(cart_from_source(scoring_cart), {.timeline = {.seed = 99, .record = true}, .saves = &store});
  for (const Input& input : {Input{}, press_a, press_b, press_a}) {
    played.step(input);
  }
  played.restart();
  played.step({.pointer_x = 40, .typed = ' '});
  played.step(press_a);
  CHECK(hash_after_replay(scoring_cart, played.recording()) == state_hash(played.machine()));
  played.restart();
  CHECK(hash_after_replay(scoring_cart, played.recording()) == state_hash(played.machine()));
  CHECK(played.step().messages.at(0).text == "score 3");
}

TEST_CASE("a replay of the first version still plays") {
  Run session(cart_from_source(scoring_cart),
              replaying("# Mote replay\nversion 1\nseed 99\n"
                        "save "
                        "4d4f544553415645a8162365010000002e000000010000000500000073636f7265000400000000000000000000"
                        "000000000000000000000000000400000001000000\n"
                        "1 a+click at=3,4 type=space\nrestart\n1 -\n"));
  CHECK(run_out(session) == Lines{"score 1", "scored 2", "score 2"});
}

TEST_CASE("a replay plays on a changed cart, with a notice unless only comments changed") {
  Run recorded(cart_from_source(scoring_cart), {.timeline = {.record = true}});
  recorded.step(press_a);
  const std::string source(scoring_cart);
  CHECK(hash_after_replay("// a comment\n" + source, recorded.recording()) == state_hash(recorded.machine()));

  Run changed(cart_from_source(source + "fn draw() { print(\"new\") }"),
              replaying(format_replay(recorded.recording())));
  CHECK(changed.take_notices() == Lines{"the replay was recorded with a different cart, so it may go astray"});
  CHECK(run_out(changed) == Lines{"score 0", "scored 1", "new"});
}

TEST_CASE("a replay that is empty, is for another map or overrules the stored save gets a notice") {
  const auto notices = [](std::string_view text, SaveStore* saves = nullptr) {
    return Run(cart_from_source(scoring_cart), {.saves = saves, .script = {.replay = parse_replay("", text)}})
        .take_notices();
  };
  CHECK(notices("") == Lines{"the replay has no frames"});
  CHECK(notices("map 1\n1 -") == Lines{"the replay was recorded with a different map, so it may go astray"});
  MemoryStore store;
  CHECK(notices("save none\n1 -", &store).empty());
  Run(cart_from_source(scoring_cart), {.saves = &store}).step(press_a);
  CHECK(notices("save none\n1 -", &store) == Lines{"the replay starts from its own save, not from the stored one"});
}

TEST_CASE("a version of a cart without a save variable keeps it for the version with it") {
  MemoryStore store;
  Run(cart_from_source(scoring_cart), {.saves = &store}).step(press_a);
  Run(cart_from_source("save var other: int\nfn init() { commit() }"), {.saves = &store}).step();
  CHECK(Run(cart_from_source(scoring_cart), {.saves = &store}).step().messages.at(0).text == "score 1");
}

TEST_CASE("a store's notices reach the player once") {
  MemoryStore store;
  Run session(cart_from_source(scoring_cart), {.saves = &store});
  store.notices.push_back({.message = "could not save"});
  CHECK(session.take_notices() == Lines{"could not save"});
  CHECK(session.take_notices().empty());
}

TEST_CASE("a bot's plans and random numbers leave no trace in the machine that it plays") {
  const std::string source = std::string(scoring_cart) + R"(
var plan = 0
fn autoplay() -> int {
    plan += 1 + random(1)
    if plan % 2 == 0 { return bit(.a) }
    return 0
})";
  Run session(cart_from_source(source),
              {.timeline = {.record = true}, .script = {.autoplay = true}, .limits = {.frames = 7}});
  CHECK(run_out(session) == Lines{"score 0", "scored 1", "scored 2", "scored 3"});
  CHECK(hash_after_replay(source, session.recording()) == state_hash(session.machine()));
}

TEST_CASE("a bot's fault is reported like any other") {
  Run session(cart_from_source("fn autoplay() -> int {\n    fail(\"lost\")\n    return 0\n}"),
              {.script = {.autoplay = true}});
  run_out(session);
  CHECK(session.fault().value().starts_with("game.mote:2:5: error: lost\n"));
  CHECK(session.totals().faulted);
}

TEST_CASE("a bot that quits ends the run") {
  Run session(cart_from_source("fn autoplay() -> int {\n    if frame() == 4 { quit() }\n    return 0\n}"),
              {.script = {.autoplay = true}});
  run_out(session);
  CHECK(session.totals().frames == 4);
}

TEST_CASE("a cart without a bot cannot play itself") {
  const std::string report = first_refusal([] { Run(cart_from_source(scoring_cart), {.script = {.autoplay = true}}); });
  CHECK(report.find("error: this cart cannot play itself") != std::string::npos);
}

TEST_CASE("frames over the budget are counted, and the worst is known") {
  Run session(cart_from_source("fn update() {\n    while cycles_used() < frame() % 4 * 1100000 {}\n}"),
              {.limits = {.frames = 7}});
  run_out(session);
  CHECK(session.totals().frames_over_budget == 3);  // frames 2, 3 and 6
  CHECK(session.totals().worst_frame == 3);
}

}  // namespace
}  // namespace mote
