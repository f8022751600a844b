// Carries out the shortcuts and the menu's requests for states, and says what came of each.
#pragma once

#include "desktop/captures.hpp"
#include "desktop/inspector/inspector.hpp"
#include "player/screen/notice_board.hpp"
#include "player/storage/state_slots.hpp"
#include "player/time/transport.hpp"
#include "tools/run/cart_slot.hpp"

namespace mote {

class Tools {
 public:
  Tools(CartSlot& slot, FrontPanel& panel, NoticeBoard& notices);
  // Waits for the files that are being written.
  ~Tools();
  Tools(const Tools&) = delete;
  Tools& operator=(const Tools&) = delete;

  void press(Shortcut shortcut);
  // Both are for the slot that the menu last used.
  void save_state();
  void load_state(bool older);
  void scroll(int notches) { inspector_.scroll(notches); }

  // As Transport::tick.
  std::optional<Samples> tick();
  // Tells of the files that have been written.
  void report();
  // The session must have a fault. Gives what the fault screen should say of its replay.
  std::string save_fault_replay();

  [[nodiscard]] bool time_stands_still() const { return transport_.stands_still(); }
  [[nodiscard]] TimeSign sign() const { return transport_.sign(); }
  // The inspector, and the thumbnails of the menu's page of states.
  SharpLayer draw(const Viewport& view, const Font& font, const Machine& machine);
  // They are read when that page opens.
  const StateCards& state_cards();

 private:
  void say(const Diagnostic& news, std::chrono::seconds time);

  CartSlot& slot_;
  Session& session_;
  FrontPanel& panel_;
  NoticeBoard& notices_;
  Transport transport_;
  Captures captures_;
  StateSlots states_;
  std::optional<StateCards> cards_;
  Inspector inspector_;
  Samples sound_{};
};

}  // namespace mote
