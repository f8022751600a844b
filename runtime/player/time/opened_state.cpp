#include "player/time/opened_state.hpp"

#include "core/snapshot.hpp"
#include "formats/refusal.hpp"
#include "formats/stored/replay.hpp"

namespace mote {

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

std::optional<Machine> machine_for(const VerifiedCart& cart, const OpenedState& state) {
  if (cart->map != state.cart->map || to_bytes(cart->legend) != to_bytes(state.cart->legend) ||
      replay_cart_hash(*cart) != replay_cart_hash(*state.cart)) {
    return std::nullopt;
  }
  // Spare RAM lies just below the stack.
  Machine machine = state.machine;
  const auto stack = machine.ram.begin() + state.cart->program.stack_address;
  const int64_t surplus = int64_t{state.cart->program.stack_address} - cart->program.stack_address;
  if (surplus <= 0) {
    machine.ram.insert(stack, -surplus, 0);
  } else if (std::count(stack - surplus, stack, 0) == surplus) {
    machine.ram.erase(stack - surplus, stack);
  }
  return restore_snapshot(cart, take_snapshot(machine));
}

}  // namespace mote
