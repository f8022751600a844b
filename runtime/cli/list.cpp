// `mote list`: the bundled carts.
#include <fmt/format.h>

#include "cli/commands.hpp"
#include "platform/terminal.hpp"

namespace mote {

ExitStatus carry_out(const ListCommand& /*command*/) {
  for (const std::string_view name : bundled_cart_names()) {
    print_line(fmt::format("{:11} {}", name, bundled_cart_assets(name).cart.title));
  }
  return ExitStatus::done;
}

}  // namespace mote
