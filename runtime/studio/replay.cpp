#include "studio/replay.hpp"

#include <utility>

namespace mote {

void Replay::add_frame(const Input& input) {
  if (stretches.empty() || stretches.back().is_restart() || stretches.back().input != input) {
    stretches.push_back({0, input});
  }
  ++stretches.back().frames;
}

bool ReplayCursor::take_restart() {
  if (at_end() || !stretches_[index_].is_restart()) {
    return false;
  }
  ++index_;
  return true;
}

Input ReplayCursor::take_frame() {
  const Replay::Stretch& stretch = stretches_[index_];
  if (++frames_taken_ == stretch.frames) {
    ++index_;
    frames_taken_ = 0;
  }
  return stretch.input;
}

uint64_t replay_cart_hash(const Cart& cart) {
  Cart essence = cart;
  essence.id = essence.title = {};
  essence.program.files.clear();
  essence.program.origins.clear();
  essence.program.inlined_calls.clear();
  essence.program.ram_size -= std::exchange(essence.program.stack_address, 0);  // a reload adds spare RAM
  essence.legend.clear();
  essence.map = {};
  return hash_bytes(to_bytes(essence));
}

uint64_t replay_map_hash(const Cart& cart) { return hash_bytes(to_bytes(cart.map)); }

}  // namespace mote
