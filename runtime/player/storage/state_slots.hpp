// Keeps a cart's save states in numbered slots. Each slot also keeps the state that was last saved over.
#pragma once

#include <array>
#include <optional>

#include "formats/pictures/image.hpp"
#include "player/job_queue.hpp"
#include "player/screen/menu_layout.hpp"
#include "player/storage/save_store.hpp"
#include "player/storage/storage.hpp"
#include "player/time/opened_state.hpp"

namespace mote {

// What the menu shows of one state.
struct StateCard {
  std::string caption = "Empty";  // when it was saved, or why it cannot be loaded
  std::optional<Image> thumbnail;
};

// For each slot, the last state and the one before it.
using StateCards = std::array<std::array<StateCard, 2>, state_slot_count>;

class StateSlots {
 public:
  // A state is `NAME.N.state`, where NAME is that of the cart's save.
  StateSlots(Storage& storage, JobQueue& jobs) : storage_(storage), jobs_(jobs) {}

  // The job says how it went.
  void save(const SaveName& name, int slot, SavedState state);
  // Throws a Refusal.
  [[nodiscard]] StateFile read(const SaveName& name, int slot, bool older) const;
  [[nodiscard]] StateCards cards(const SaveName& name) const;

 private:
  [[nodiscard]] std::optional<StateFile> find(const SaveName& name, int slot, bool older) const;

  Storage& storage_;
  JobQueue& jobs_;
};

}  // namespace mote
