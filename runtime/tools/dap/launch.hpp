// What an editor asks for when it starts a run.
#pragma once

#include <string>
#include <vector>

#include "tools/message_stream.hpp"

namespace mote::dap {

struct Launch {
  std::vector<std::string> run_options;  // as words of `mote run`
  std::string folder;                    // that their paths start from, if not the current one
  bool debugs = true;
  bool stops_on_entry = false;
};

Launch read_launch(const Json& arguments);

}  // namespace mote::dap
