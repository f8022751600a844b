// `mote build`: a cart packed into one PNG.
#include "cli/commands.hpp"
#include "cli/outputs.hpp"

namespace mote {

ExitStatus carry_out(const BuildCommand& command) {
  write_packed_cart(load_cart(command.cart, Purpose::pack), command.output);
  return ExitStatus::done;
}

}  // namespace mote
