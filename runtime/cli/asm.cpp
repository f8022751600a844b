// `mote asm`: a packed cart from bytecode as text.
#include "cli/commands.hpp"
#include "cli/outputs.hpp"
#include "formats/carts/packed_cart.hpp"

namespace mote {

ExitStatus carry_out(const AsmCommand& command) {
  const LoadedCart loaded = assemble_cart(command.file, command.assets);
  OutputGuard(command.assets, loaded.inputs)
      .write(command.output, pack_cart({*loaded.cart, loaded.world}, loaded.label),
             output_kind::packed_cart.of_game(loaded.save_name.name));
  return ExitStatus::done;
}

}  // namespace mote
