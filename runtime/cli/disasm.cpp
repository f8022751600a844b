// `mote disasm`: a cart's bytecode as text.
#include <cstdio>

#include "cli/commands.hpp"
#include "lang/assembly.hpp"

namespace mote {

ExitStatus carry_out(const DisasmCommand& command) {
  std::fputs(printable(disassemble(load_cart(command.cart).cart->program)).c_str(), stdout);
  return ExitStatus::done;
}

}  // namespace mote
