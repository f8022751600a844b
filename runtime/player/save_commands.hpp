// What the menu and the shortcuts do with save states and with saves. Each command says how it went, or throws a
// Refusal.
#pragma once

#include "player/session.hpp"
#include "player/storage/state_slots.hpp"

namespace mote {

class SaveCommands {
 public:
  SaveCommands(Session& session, Storage& states, JobQueue& jobs) : session_(session), slots_(states, jobs) {}

  // Its job says how it went.
  void save_state(int slot);
  std::string load_state(int slot, bool older);
  // Each sets the present save aside, and restarts.
  std::string bring_back(const EarlierSave& earlier);
  std::string import_save(const std::string& file, ByteView bytes);
  // The bytes of a save file.
  [[nodiscard]] Bytes export_save() const;

  [[nodiscard]] StateCards state_cards() const { return slots_.cards(session_.playing().save_name); }
  [[nodiscard]] std::vector<EarlierSave> earlier_saves() const;

 private:
  Session& session_;
  StateSlots slots_;
};

}  // namespace mote
