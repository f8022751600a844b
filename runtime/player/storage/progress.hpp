// What a cart has committed. It holds the rule that keeps time travel from erasing anything: once the machine has left
// the line of play that made the save, that save is set aside before the next commit replaces it.
#pragma once

#include "core/verifier.hpp"
#include "player/storage/save_store.hpp"

namespace mote {

class Progress {
 public:
  // The store must outlive it. Without one, the save stays in memory.
  explicit Progress(SaveStore* store) : store_(store) {}

  // Reads the store.
  void load(const VerifiedCart& cart);
  // What the next power-on starts with.
  [[nodiscard]] const SaveData& save() const { return save_; }

  void commit(const SaveData& variables);
  void set_aside_before_next_commit(AsideReason reason) { pending_aside_ = reason; }
  // Takes another save, as a replay does. The stored one stays until the next commit.
  void start_from(SaveData save);
  // Takes another save and stores it at once, in place of one that is set aside.
  void replace(const VerifiedCart& cart, const SaveData& save);

  [[nodiscard]] SaveStore* store() const { return store_; }
  // Those that have come since the last call.
  std::vector<Diagnostic> take_notices();

 private:
  void note_losses(const VerifiedCart& cart);

  SaveStore* store_;
  SaveData save_;
  std::optional<SaveData> last_stored_;
  AsideReason pending_aside_ = AsideReason::none;
  std::vector<Diagnostic> notices_;
};

// What the cart would commit if it had no save and had changed nothing.
SaveData untouched_save(const VerifiedCart& cart);

}  // namespace mote
