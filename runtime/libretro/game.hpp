// A cart as a libretro front end runs it, through the player. The front end keeps time and save states itself, and a
// state has one size for as long as the cart is loaded.
#pragma once

#include "libretro/save_ram.hpp"
#include "player/player.hpp"
#include "player/storage/save_writer.hpp"

namespace mote::libretro {

class Game final : FrontEnd {
 public:
  enum class Loading : uint8_t { for_player, to_undo };

  struct Content {
    ByteView packed_cart;
    std::string name;  // of its file, without the extension
    std::optional<std::string> save_folder;
  };

  // Throws a Refusal.
  Game(const Content& content, uint64_t seed, SessionListener listener);

  Player& player() { return player_; }
  [[nodiscard]] const Input& last_input() const { return session_.machine().input; }
  // Call it before reading the controls for each frame.
  void begin_frame();
  // Plays the frame, and gives its sound.
  const Samples& run();
  [[nodiscard]] ScreenColors picture() { return player_.make_picture(session_.machine()); }
  void reset(uint64_t seed);
  // Not until run-ahead can no longer take that frame back, with whatever it has committed.
  [[nodiscard]] bool has_quit() const;

  std::span<uint8_t> save_ram() { return save_ram_.bytes(); }
  [[nodiscard]] size_t state_size() const { return state_size_; }
  [[nodiscard]] bool write_state(std::span<uint8_t> target) const;
  // Changes nothing unless the state is whole and of this cart. Only undoing takes back what has been committed.
  [[nodiscard]] bool read_state(ByteView source, Loading loading);

 private:
  void play_sound(std::span<const int16_t> samples) override {
    std::copy_n(samples.begin(), sound_.size(), sound_.begin());
  }
  void tell(const Diagnostic& /*diagnostic*/) override {}
  void carry_out(Menu::Request request) override { chose_to_quit_ = request == Menu::Request::quit; }
  [[nodiscard]] Bytes sealed_state() const;

  Session::CartPointer cart_;
  uint64_t cart_hash_;
  SaveRam save_ram_;
  SaveWriter saves_{save_ram_, cart_->save_name};
  Session session_;
  MemoryStorage no_files_;
  JobQueue jobs_;
  Player player_;
  Samples sound_{};
  bool chose_to_quit_ = false;
  int frames_since_quitting_ = 0;
  uint64_t frames_since_loading_ = UINT32_MAX;  // a state for the player
  size_t state_size_ = 0;
};

}  // namespace mote::libretro
