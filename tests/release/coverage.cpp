// Proves with the profiler that a release's cases execute every instruction, system call and hook in its names.txt.
#include <iterator>
#include <map>
#include <set>

#include "release/samples.hpp"
#include "support/process.hpp"

namespace mote {
namespace {

Lines split_words(const std::string& line) {
  std::istringstream stream(line);
  return {std::istream_iterator<std::string>(stream), {}};
}

std::string output_in(const std::filesystem::path& samples, Lines arguments) {
  arguments.insert(arguments.begin(), MOTE_PROGRAM);
  return run_process({arguments, samples}).output;
}

// The functions, system calls and lines that a profile has rows for. A run that faults has a profile too.
std::set<std::string> profiled_names(const std::filesystem::path& samples, Lines run) {
  run.insert(run.begin(), {"profile", "--rows", "0"});
  std::set<std::string> names;
  for (const std::string& line : split_lines(output_in(samples, run))) {
    if (const Lines words = split_words(line); words.size() >= 5 && words[3].ends_with('%')) {
      names.insert(words[4]);
    }
  }
  return names;
}

// Only assembly has one instruction on each line, so only there does a line that ran prove an instruction.
std::set<std::string> instructions_among(const std::set<std::string>& names, const std::string& disassembly) {
  std::set<std::string> instructions;
  for (const std::string& line : split_lines(disassembly)) {
    const Lines words = split_words(line);
    if (const auto from = std::find(words.begin(), words.end(), "from"); from != words.end()) {
      const std::string& place = from[1];  // FILE:LINE:COLUMN
      if (names.contains("main.asm:" + place.substr(2, place.rfind(':') - 2))) {
        instructions.insert(words[0]);
      }
    }
  }
  return instructions;
}

// In the words of names.txt.
std::set<std::string> executed_by_cases(const std::filesystem::path& samples) {
  std::map<std::string, std::set<std::string>> names_by_cart;
  for (const auto& file : samples_in_folder(samples / "cases")) {
    for (const std::string& line : split_lines(read_sample(file))) {
      if (line.starts_with("$ run ") && line.find("--save-dir") == std::string::npos) {
        const Lines run = split_words(line.substr(line.find("run") + 3));
        names_by_cart[run[0]].merge(profiled_names(samples, run));
      }
    }
  }
  std::set<std::string> executed;
  for (const auto& [cart, names] : names_by_cart) {
    for (const std::string& name : names) {
      executed.insert("hook " + name);
      if (name.starts_with("mote.")) {
        executed.insert("call " + name.substr(name.find('.') + 1));
      }
    }
    for (const std::string& instruction : instructions_among(names, output_in(samples, {"disasm", cart}))) {
      executed.insert("instruction " + instruction);
    }
  }
  return executed;
}

TEST_CASE("a release's cases execute all of its instructions and system calls, and the hooks of a frame") {
  for (const auto& samples : pinned_releases()) {
    const std::set<std::string> executed = executed_by_cases(samples);
    Lines unseen = split_lines(read_sample(samples / "names.txt"));
    std::erase_if(unseen, [&](const std::string& name) { return executed.contains(name); });
    // The profiler counts only frames, and never reloads. What these hooks do shows in cases/hooks.txt.
    CHECK(unseen == Lines{"hook autoplay", "hook reloaded", "hook configure", "hook draw_map_screen"});
  }
}

}  // namespace
}  // namespace mote
