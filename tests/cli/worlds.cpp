// The worlds in assets/maps/, checked and played by name in the real program.
#include <fmt/format.h>

#include <set>
#include <vector>

#include "cli/workplace.hpp"

namespace mote {
namespace {

std::vector<std::string> first_word_of_each_line(const std::string& text) {
  std::vector<std::string> words;
  std::istringstream lines(text);
  for (std::string line; std::getline(lines, line);) {
    words.push_back(line.substr(0, line.find(' ')));
  }
  return words;
}

// The different characters of a text, in order and without its line ends.
std::string characters_in(const std::string& text) {
  std::set<char> characters(text.begin(), text.end());
  characters.erase('\n');
  return {characters.begin(), characters.end()};
}

TEST_CASE_FIXTURE(Workplace, "each bundled world passes the check with no warning, and the autopilot wins it") {
  const std::vector<std::string> names = first_word_of_each_line(output_of("map list"));
  REQUIRE(names == std::vector<std::string>{"outpost", "crucible", "sampler"});
  for (const std::string& name : names) {
    CAPTURE(name);
    CHECK(mentions(output_of("map check " + name), "It can be won"));
    const std::string events = output_of(fmt::format(
        "run --headless --autoplay --events --until win --frames 108000 --map {0} --record inputs-{0}", name));
    CHECK(mentions(events, " win\n"));
    if (name != "crucible") {
      // The assists are behind the pause menu.
      CHECK_FALSE(mentions(read("inputs-" + name), "start"));
    }
  }
}

TEST_CASE_FIXTURE(Workplace, "the bundled world outpost has the twelve classic cells and no other") {
  CHECK(characters_in(output_of("map dump outpost")) == characters_in(".#@DeWGAHS~R"));
}

TEST_CASE_FIXTURE(Workplace, "the bundled world sampler has every cell of the legend") {
  std::string legend;
  for (const std::string& character : first_word_of_each_line(output_of("map legend"))) {
    legend += character;
  }
  CHECK(characters_in(output_of("map dump sampler")) == characters_in(legend));
}

}  // namespace
}  // namespace mote
