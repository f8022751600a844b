// A cart as a libretro front end runs it. The front end owns the files, so progress lies in a block of save RAM that it
// reads and writes as it likes, and a save state has one size for as long as the cart is loaded.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "core/machine.hpp"
#include "core/scanout.hpp"

namespace mote::libretro {

class Game {
 public:
  enum class Loading : uint8_t { for_player, to_undo };

  // Throws a Refusal.
  Game(ByteView packed_cart, uint64_t seed);

  Output run(const Input& input);
  void reset(uint64_t seed);

  [[nodiscard]] Picture picture() const { return scan_out(*cart_, machine_); }
  [[nodiscard]] const Input& last_input() const { return machine_.input; }
  // Not until run-ahead can no longer take that frame back, with whatever it has committed.
  [[nodiscard]] bool has_quit() const;
  // What the player should be told, since the last call.
  std::vector<std::string> take_notices();

  // A save file, and then zeros. It never moves, and is empty if the cart saves nothing.
  std::span<uint8_t> save_ram() { return save_ram_; }

  [[nodiscard]] size_t state_size() const { return state_size_; }
  [[nodiscard]] bool write_state(std::span<uint8_t> target) const;
  // Changes nothing unless the state is whole and of this cart. Only undoing takes back what has been committed.
  [[nodiscard]] bool read_state(ByteView source, Loading loading);

 private:
  [[nodiscard]] Bytes sealed_state() const;
  void power_up();
  void store(const SaveData& commit);
  void report_fault();

  VerifiedCart cart_;
  uint64_t cart_hash_;
  Machine machine_;
  int frames_since_quitting_ = 0;
  Bytes save_ram_;
  size_t state_size_ = 0;
  std::vector<std::string> notices_;
};

}  // namespace mote::libretro
