// `mote disasm`: a cart's bytecode as text.
#include "cli/commands.hpp"
#include "lang/assembly.hpp"
#include "platform/terminal.hpp"

namespace mote {

ExitStatus carry_out(const DisasmCommand& command) {
  print_text(disassemble(load_cart(command.cart).cart->program));
  return ExitStatus::done;
}

}  // namespace mote
