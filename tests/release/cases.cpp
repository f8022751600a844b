// Repeats each case of each release with today's program, which must give what that release gave.
#include "release/samples.hpp"
#include "support/process.hpp"

namespace mote {
namespace {

#ifdef __x86_64__
constexpr bool has_jit = true;
#else
constexpr bool has_jit = false;
#endif

// The results of a release that were faults, each with the right one. CHANGELOG.md tells of them.
std::string mend(std::string text) {
  // A saved `fix` of 2.34375 that became an `int` was lost, and nothing told of that or of the other losses.
  const std::string lost = "steps 32767 speed 7 ";
  const std::string end = "scores -3528\n";
  if (const size_t start = text.find(lost); start != std::string::npos) {
    text.replace(start, lost.size(), "steps 32767 speed 2 ");
    text.insert(text.find(end, start) + end.size(),
                "mote: note: the save is from another version of the cart: `name` in `hero` is cut short; `speed` "
                "takes the nearest number that fits; `steps` takes the nearest number that fits\n"
                "  hint: the next commit sets it aside whole, under \"Earlier saves\" in the menu\n");
  }
  return text;
}

// A case's commands, each with the lines that follow it, so that a failure shows only the commands that differ.
Lines split_commands(const std::string& text) {
  Lines commands(1);
  for (const std::string& line : split_lines(text)) {
    if (line.starts_with("$ ")) {
      commands.emplace_back();
    }
    commands.back() += line + "\n";
  }
  return commands;
}

void repeat_cases(const std::string& engine, const std::vector<std::filesystem::path>& releases = pinned_releases()) {
  for (const auto& samples : releases) {
    for (const auto& file : samples_in_folder(samples / "cases")) {
      CAPTURE(file);
      const Lines released = split_commands(mend(read_sample(file)));
      const Outcome outcome = run_process({{MOTE_SOURCE_DIR "/tests/release/play", MOTE_PROGRAM, file, engine}});
      const Lines today = split_commands(outcome.output);
      CHECK(outcome.errors == "");
      REQUIRE(today.size() == released.size());
      for (size_t command = 0; command < today.size(); ++command) {
        CHECK(today[command] == released[command]);
      }
    }
  }
}

TEST_CASE("a release's carts, states, saves and replays give the same results on the interpreter") {
  repeat_cases("interpreter");
}

#ifdef __x86_64__
TEST_CASE("a release's carts, states, saves and replays give the same results on the JIT") { repeat_cases("jit"); }
#endif

TEST_CASE("a release's bundled carts compile unchanged with today's library, and play their replays the same") {
  repeat_cases(has_jit ? "jit" : "interpreter", samples_in_folder(MOTE_SOURCE_DIR "/tests/release/carts"));
}

}  // namespace
}  // namespace mote
