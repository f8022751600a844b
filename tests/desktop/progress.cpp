// What a run in a window leaves behind: its save, and the files that the command line asks for.
#include <doctest/doctest.h>

#include <csignal>

#include "desktop/rig/virtual_desktop.hpp"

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
  CHECK((home.read("replayed.png") == home.read("played.png")));
  CHECK((home.read("replayed.wav") == home.read("played.wav")));
}

}  // namespace
}  // namespace mote
