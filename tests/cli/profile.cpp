// `mote profile`, as a user runs it.
#include "workplace.hpp"

namespace mote {

TEST_CASE("a profile follows a replay, names the worst frame and its cause, and writes stacks that add up") {
  const Workplace place;
  const std::string report = place.output_of("profile game --replay press.txt --flame game.folded");
  int64_t cycles = 0;
  std::istringstream stacks(place.read("game.folded"));
  for (std::string line; std::getline(stacks, line);) {
    cycles += std::stoll(line.substr(line.rfind(' ')));
  }
  std::string total = report.substr(0, report.find(" cycles in 5 frames"));
  std::erase(total, ',');
  CHECK(total == std::to_string(cycles));
  CHECK(mentions(report, "game/main.mote:10  event(\"scored {score}\")\n"));
  std::istringstream worst(report.substr(report.find('\n', report.find("Worst frame"))));
  std::string frame;
  std::string cause;
  worst >> frame >> cause >> cause >> cause;
  CHECK(frame == "2");
  CHECK(cause == "mote.event");
  CHECK(place.output_of("profile game --replay press.txt --flame game.folded") == report);
}

TEST_CASE("a profile leaves out the bot, and runs ten seconds when nothing else would end it") {
  const Workplace place;
  place.output_of("game --headless --autoplay --frames 9 --record bot.txt");
  CHECK(place.output_of("profile game --autoplay --frames 9") == place.output_of("profile game --replay bot.txt"));
  CHECK(mentions(place.output_of("profile game"), " cycles in 600 frames"));
}

TEST_CASE("a profile refuses a state that holds other code than the cart's") {
  Workplace place;
  const std::string samples = MOTE_SOURCE_DIR "/tests/tools/samples/";
  REQUIRE(run_process({{"cp", "-r", samples + "tally", samples + "tally-1.state", place.path()}}).status == 0);
  place.write("tally/main.mote", "fn update() { clear(3) }");
  CHECK(mentions(place.run("profile tally --state tally-1.state").errors, "holds another version of the cart"));
}

TEST_CASE("a profile replaces no file but an earlier one, and reports on a run that faults") {
  Workplace place;
  place.write("notes.txt", "buy eggs 12\nand milk\n");
  CHECK(mentions(place.error_of("profile game --flame notes.txt"), "so it will not be replaced"));
  CHECK(mentions(place.error_of("profile game --replay press.txt --flame press.txt"), "one of the command's inputs"));
  place.write("bad.mote", "fn update() { assert(frame() < 3) }");
  const Outcome outcome = place.run("profile bad.mote");
  CHECK(outcome.status == 1);
  CHECK(mentions(outcome.errors, "assertion failed"));
  CHECK(mentions(outcome.output, " cycles in 4 frames"));
}

}  // namespace mote
