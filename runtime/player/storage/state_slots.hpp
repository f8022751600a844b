// Keeps a cart's save states on disk, in numbered slots. Each slot also keeps the state that was last saved over.
#pragma once

#include <array>
#include <optional>

#include "formats/pictures/image.hpp"
#include "player/job_queue.hpp"
#include "player/screen/menu_layout.hpp"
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
  // A state is `folder/name.N.state`, where `name` is that of the cart's save.
  explicit StateSlots(std::string folder) : folder_(std::move(folder)) {}

  void save(const std::string& name, int slot, SavedState state);
  // Throws a Refusal.
  [[nodiscard]] StateFile read(const std::string& name, int slot, bool older) const;
  [[nodiscard]] StateCards cards(const std::string& name) const;

  JobQueue& jobs() { return jobs_; }

 private:
  [[nodiscard]] std::string path_of(const std::string& name, int slot, bool older) const;

  std::string folder_;
  JobQueue jobs_;
};

}  // namespace mote
