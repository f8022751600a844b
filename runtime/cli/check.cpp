// `mote check`: whether a cart loads, compiles and passes the verifier.
#include "cli/commands.hpp"
#include "cli/terminal.hpp"

namespace mote {

ExitStatus carry_out(const CheckCommand& command) {
  print_line(load_cart(command.cart, Purpose::check).name + ": ok");
  return ExitStatus::done;
}

}  // namespace mote
