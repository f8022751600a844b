// Bytecode as text, and back.
#pragma once

#include <string>
#include <string_view>

#include "core/program.hpp"

namespace mote {

// Throws a Refusal with every error that it finds. `file` names the text in messages and faults.
Program assemble(const std::string& file, std::string_view text);

// Text from which `assemble` makes the same program again. The program must have passed the verifier.
std::string disassemble(const Program& program);

}  // namespace mote
