// Reads the command line, and carries out what it asks for.
#pragma once

#include <string>
#include <vector>

#include "cli/commands.hpp"

namespace mote {

// What `mote run` makes of those words. Throws a Refusal.
RunCommand parse_run_options(const std::vector<std::string>& options);

// `arguments` come without the program's name. Throws what the command throws.
ExitStatus obey_command_line(const std::vector<std::string>& arguments);

}  // namespace mote
