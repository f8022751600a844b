// Corefall from the title to the ending, played by its own autopilot in the real program.
#include <cstdlib>
#include <filesystem>
#include <vector>

#include "cli/workplace.hpp"

namespace mote {
namespace {

const char* const corpus = std::getenv("MOTE_CORPUS");

// Half an hour, which is twice what a run takes.
const std::string to_the_end = "run --headless --events --until win --frames 108000";

// From lines such as `3486 boss brain`.
std::vector<std::string> bosses_beaten(const std::string& events) {
  std::vector<std::string> names;
  std::istringstream words(events);
  for (std::string word; words >> word;) {
    if (word == "boss" && words >> word) {
      names.push_back(word);
    }
  }
  return names;
}

TEST_CASE_FIXTURE(Workplace, "the autopilot wins Corefall with no assist, and its replay wins again without it") {
  for (const std::string seed : {"1", "2", "3"}) {
    const std::string played = output_of(to_the_end + " --hash --autoplay --record run" + seed + " --seed " + seed);
    CAPTURE(seed);
    CHECK(mentions(played, " win\n"));
    CHECK(bosses_beaten(played).size() == 7);
    // The assists are behind the pause menu.
    CHECK_FALSE(mentions(read("run" + seed), "start"));
    CHECK(output_of(to_the_end + " --hash --replay run" + seed) == played);
  }
}

TEST_CASE_FIXTURE(Workplace, "the autopilot wins Xycore's map, and meets its guardians in their order" *
                                 doctest::skip(corpus == nullptr)) {
  Invocation command = invocation(to_the_end + " --autoplay --map");
  command.arguments.push_back(std::filesystem::absolute(corpus) / "maps/xycore.png");
  const Outcome outcome = run_process(command);
  CHECK(outcome.status == 0);
  CHECK(bosses_beaten(outcome.output) == std::vector<std::string>{"brain", "flytrap", "centipede", "tank", "reactor"});
}

}  // namespace
}  // namespace mote
