#include "core/snapshot.hpp"

#include <algorithm>

namespace mote {
namespace {

bool fits_cart(const Machine& machine, const Cart& cart) {
  const auto& stack = machine.fault.stack;
  return machine.ram.size() == cart.program.ram_size && fits_legend(machine.map, cart.legend) &&
         well_formed(machine.pen) && well_formed(machine.beeper, cart.sounds) &&
         machine.status <= Machine::Status::faulted &&
         std::all_of(stack.begin(), stack.end(), [&](uint32_t call) { return call < cart.program.code.size(); });
}

}  // namespace

Bytes take_snapshot(const Machine& machine) { return to_bytes(machine); }

std::optional<Machine> restore_snapshot(const VerifiedCart& cart, ByteView snapshot) {
  auto machine = from_bytes<Machine>(snapshot);
  if (machine && !fits_cart(*machine, *cart)) {
    machine.reset();
  }
  return machine;
}

uint64_t state_hash(const Machine& machine) { return hash_bytes(take_snapshot(machine)); }

}  // namespace mote
