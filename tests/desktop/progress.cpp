// What a run in a window leaves behind: its save, and the files that the command line asks for.
#include <doctest/doctest.h>

#include <csignal>

#include "desktop/rig/virtual_desktop.hpp"
#include "support/before_signature.hpp"

namespace mote {
namespace {

constexpr std::string_view visit_counter = R"(
save var visits: int
var luck = 0
fn init() {
    visits += 1
    commit()
    print("visit {visits}")
}
fn update() {
    luck = random(1000000)
    if pressed(.a) { print("pressed") }
}
fn draw() { clear(luck) }
fn autoplay() -> int { return 0 }
)";

struct ProgressRig : VirtualDesktop {
  ProgressRig() { start_display(); }

  std::string visit(std::vector<std::string> options = {}) {
    options.insert(options.end(), {"--frames", "2"});
    launch(visit_counter, options);
    const Outcome outcome = mote->wait();
    CHECK(outcome.status == 0);
    return outcome.output;
  }
};

TEST_CASE_FIXTURE(ProgressRig, "play by hand saves in the user's data folder, and no other run touches it") {
  CHECK(visit() == "visit 1\n");
  CHECK(home.list(".local/share/mote/saves").size() == 1);
  CHECK(visit({"--session"}) == "visit 1\n");
  CHECK(visit({"--autoplay"}) == "visit 1\n");
  CHECK(visit({"--replay", home.write("idle.txt", "1 -")}) == "visit 1\n");
  CHECK(visit() == "visit 2\n");

  environment.push_back("XDG_DATA_HOME=" + home / "data");
  CHECK(visit() == "visit 1\n");
  CHECK(home.list("data/mote/saves").size() == 1);
}

TEST_CASE_FIXTURE(ProgressRig, "a run in a window, ended by Ctrl-C, replays headless to the same state and files") {
  visit();
  launch(visit_counter, {"--record", "run.txt", "--hash", "--screenshot", "played.png", "--wav", "played.wav"});
  REQUIRE(prints("visit 2"));
  run("xdotool windowfocus --sync " + window() + " key z");
  REQUIRE(prints("pressed"));
  mote->send(SIGINT);
  const Outcome played = mote->wait();
  CHECK(played.status == 0);

  launch(visit_counter,
         {"--headless", "--replay", "run.txt", "--hash", "--screenshot", "replayed.png", "--wav", "replayed.wav"});
  CHECK(mote->wait().output == played.output);
  REQUIRE(home.has("played.png"));
  REQUIRE(home.has("played.wav"));
  CHECK((before_signature(home.read("replayed.png")) == before_signature(home.read("played.png"))));
  // The first 8 bytes give the size of the file, signature and all.
  CHECK((before_signature(home.read("replayed.wav")).substr(8) == before_signature(home.read("played.wav")).substr(8)));

  for (const auto& [option, file] :
       {std::pair("--record", "run.txt"), {"--screenshot", "played.png"}, {"--wav", "played.wav"}}) {
    launch(visit_counter, {"--headless", "--frames", "1", option, file});
    CHECK(mote->wait().errors.starts_with(std::string(file) +
                                          ": error: this file comes from a run that somebody played"));
  }
}

TEST_CASE_FIXTURE(ProgressRig, "a run in a window whose input all came from a replay can be recorded over") {
  home.write("press.txt", "1 -\n1 a\n");
  for (int take = 0; take < 2; ++take) {
    launch(visit_counter, {"--replay", "press.txt", "--frames", "4", "--record", "run.txt"});
    CHECK(mote->wait().status == 0);
  }
}

}  // namespace
}  // namespace mote
