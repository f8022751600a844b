// `mote asm`: a packed cart from bytecode as text.
#include "cli/commands.hpp"
#include "cli/outputs.hpp"

namespace mote {

ExitStatus carry_out(const AsmCommand& command) {
  write_packed_cart(assemble_cart(command.file, command.assets), command.output);
  return ExitStatus::done;
}

}  // namespace mote
