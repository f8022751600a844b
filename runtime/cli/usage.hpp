// Every command and its arguments as plain values, from which come the parser, a man page and shell completion.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "cli/commands.hpp"

namespace mote {

struct Usage {
  struct Argument {
    std::vector<std::string> names;  // `-o` and `--output`; none for one that is known by its place
    std::string value;               // such as `PNG`; empty for a flag
    std::string help;
    std::function<void(const std::string& given)> take;  // throws a Refusal for a bad value
    bool required = false;
    bool repeats = false;
    std::string needs;  // the title of an earlier argument
    std::string excludes;

    [[nodiscard]] const std::string& title() const { return names.empty() ? value : names.back(); }
  };

  std::string name;
  std::string help;
  std::vector<Argument> arguments;
  std::vector<Usage> commands;
  std::function<ExitStatus()> carry_out;  // with what its arguments have taken; none for a group of commands
};

// The first command is the one whose name may be left out.
Usage program_usage();
// Its arguments fill in `run`.
Usage run_usage(RunCommand& run);

std::string format_man_page(const Usage& program);

// A script for bash.
std::string format_completion(const Usage& program);

}  // namespace mote
