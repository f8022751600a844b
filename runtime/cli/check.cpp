// `mote check`: whether a cart loads, compiles and passes the verifier, and its map the cart's check.
#include "cli/commands.hpp"
#include "platform/terminal.hpp"
#include "tools/maps/map_check.hpp"

namespace mote {

ExitStatus carry_out(const CheckCommand& command) {
  const LoadedCart loaded = load_cart(command.cart, Purpose::check);
  tell_all(loaded.warnings);
  refuse_map_with_errors(loaded);
  print_line(loaded.name + ": ok");
  return ExitStatus::done;
}

}  // namespace mote
