// Bytecode as text, and back.
#pragma once

#include <array>
#include <string>
#include <string_view>

#include "core/program.hpp"

namespace mote {

// How assembly spells each Shape::Kind.
inline constexpr auto shape_kind_names =
    std::to_array<std::string_view>({"int", "fix", "u8", "i16", "bool", "enum", "struct", "array", "list", "string"});

// Throws a Refusal with every error that it or the verifier finds. `file` names the text in messages and faults.
Program assemble(const std::string& file, std::string_view text);

// Text from which `assemble` makes the same program again. The program must have passed the verifier.
std::string disassemble(const Program& program);

}  // namespace mote
