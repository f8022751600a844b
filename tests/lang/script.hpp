// Compiles and runs Mote source for the tests of the language.
#pragma once

#include <map>
#include <string>

#include "core/verifier.hpp"
#include "lang/compiler.hpp"
#include "support/lines.hpp"

namespace mote::testing {

// Files by path; `main.mote` is the one that is compiled.
CompileRequest request_for(std::map<std::string, std::string> files);

// The program must pass the verifier.
VerifiedCart cart_of(Program program);

// What the program prints in that many frames, then `fault LINE: message` if it faults. Both engines must agree.
Lines run_program(const Program& program, int frames = 1);

// The same for source; or `error LINE: message` for each error in it.
Lines run_source(const CompileRequest& request, int frames = 1);
Lines run_source(const std::string& source, int frames = 1);

std::string read_text(const std::string& path);

}  // namespace mote::testing
