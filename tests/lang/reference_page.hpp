// Writes docs/reference.md from the tables that declare the console's calls and instructions.
#pragma once

#include <string>

namespace mote::testing {

std::string reference_page();

}  // namespace mote::testing
