// The command line's declarations as plain values, and what is written from them: a man page and shell completion.
#pragma once

#include <string>
#include <vector>

namespace mote {

struct Usage {
  struct Argument {
    std::vector<std::string> names;  // `-o` and `--output`; none for one that is known by its place
    std::string value;               // such as `PNG`; empty for a flag
    std::string help;
    bool required = false;
  };

  std::string name;
  std::string help;
  std::vector<Argument> arguments;
  std::vector<Usage> commands;
};

std::string format_man_page(const Usage& program, const std::string& version);

// A script for bash.
std::string format_completion(const Usage& program);

}  // namespace mote
