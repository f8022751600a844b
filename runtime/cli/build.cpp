// `mote build`: a cart packed into one PNG.
#include "cli/commands.hpp"
#include "cli/outputs.hpp"
#include "studio/map_check.hpp"

namespace mote {

ExitStatus carry_out(const BuildCommand& command) {
  const LoadedCart loaded = load_cart(command.cart, Purpose::pack);
  refuse_map_with_errors(loaded);
  write_packed_cart(loaded, command.output);
  return ExitStatus::done;
}

}  // namespace mote
