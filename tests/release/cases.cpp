// Repeats each case of each release with today's program, which must give what that release gave.
#include "release/samples.hpp"
#include "support/process.hpp"

namespace mote {
namespace {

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

void repeat_cases(const std::string& engine) {
  for (const auto& samples : pinned_releases()) {
    for (const auto& file : samples_in_folder(samples / "cases")) {
      CAPTURE(file);
      const Lines released = split_commands(read_sample(file));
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

}  // namespace
}  // namespace mote
