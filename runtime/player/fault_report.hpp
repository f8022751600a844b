// Tells an author where a cart went wrong, in terms of its source.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/machine.hpp"
#include "player/playable_cart.hpp"

namespace mote {

// `message` at `origin`, or at the file `elsewhere` for the console's own code.
Diagnostic diagnose_origin(const Program& program, const std::vector<CartSource>& sources, const Origin& origin,
                           const std::string& elsewhere, std::string message);

// `message` at the place that `instruction` came from, or at the file `elsewhere` when it has none. The program need
// not have passed the verifier.
Diagnostic diagnose_instruction(const Program& program, const std::vector<CartSource>& sources,
                                std::optional<uint32_t> instruction, const std::string& elsewhere, std::string message);

// The place and the cause, after `preamble`.
Diagnostic diagnose_fault(const PlayableCart& loaded, const Fault& fault, const std::string& preamble = {});

// The place, the cause, the quoted line and the call stack. Ends with a line break.
std::string report_fault(const PlayableCart& loaded, const Fault& fault);

}  // namespace mote
