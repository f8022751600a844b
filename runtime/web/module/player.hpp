// Plays one cart for a web page: its frames by the clock, its sound, its rewinding and its save.
#pragma once

#include <optional>
#include <string>
#include <utility>

#include "player/pacer.hpp"
#include "player/sound/sample_queue.hpp"
#include "player/time/history.hpp"
#include "player/time/tape_sound.hpp"
#include "web/module/page_controls.hpp"

namespace mote {

class Player {
 public:
  explicit Player(VerifiedCart cart);

  // What the next power-on starts with.
  void set_save(SaveData save) { save_ = std::move(save); }
  // This must come before any frame.
  void restart(uint64_t seed);

  // How many frames are due at a refresh of the display.
  int take_due_frames(Instant refresh);
  // Plays a frame, or goes back while that control is held.
  void tick();

  // The whole save, if the cart has committed since the last call.
  const SaveData* take_save() { return std::exchange(save_changed_, false) ? &save_ : nullptr; }
  // The cause, and then the calls that led to it.
  [[nodiscard]] std::string describe_fault() const;

  [[nodiscard]] const Cart& cart() const { return *cart_; }
  [[nodiscard]] const Machine& machine() const { return machine_; }
  PageControls& controls() { return controls_; }
  SampleQueue& sound() { return sound_; }

 private:
  void play(const Input& input);
  void rewind();

  VerifiedCart cart_;
  PageControls controls_;
  SaveData save_;
  bool save_changed_ = false;
  Machine machine_;
  std::optional<History> history_;
  int ticks_rewound_ = 0;
  TapeSound tape_;
  SampleQueue sound_;
  Pacer pacer_;
  Instant last_refresh_;
};

}  // namespace mote
