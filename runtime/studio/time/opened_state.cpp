#include "studio/time/opened_state.hpp"

#include "core/snapshot.hpp"
#include "media/files.hpp"
#include "media/refusal.hpp"
#include "studio/replay.hpp"

namespace mote {

StateFile read_state(const std::string& path) { return {path, decode_state(path, read_file(path, max_state_size))}; }

OpenedState open_state(const StateFile& file) {
  std::optional<Cart> cart = from_bytes<Cart>(file.state.cart);
  if (!cart) {
    refuse_malformed_state(file.name);
  }
  auto verified = VerifiedCart::verify(std::move(*cart));
  if (const Flaw* flaw = std::get_if<Flaw>(&verified)) {
    refuse_file(file.name, "the cart in this state cannot run: " + flaw->message);
  }
  std::optional<Machine> machine = restore_snapshot(std::get<VerifiedCart>(verified), file.state.snapshot);
  if (!machine) {
    refuse_malformed_state(file.name);
  }
  return {std::get<VerifiedCart>(std::move(verified)), std::move(*machine)};
}

bool same_game(const Cart& a, const Cart& b) {
  return a.program.ram_size == b.program.ram_size && a.map == b.map && to_bytes(a.legend) == to_bytes(b.legend) &&
         replay_cart_hash(a) == replay_cart_hash(b);
}

}  // namespace mote
