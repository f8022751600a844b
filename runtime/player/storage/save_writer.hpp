// Writes a cart's commits as they come. What cannot be written waits and is tried again, and the player is told.
#pragma once

#include <deque>

#include "player/pacer.hpp"
#include "player/storage/stored_save.hpp"

namespace mote {

// Commits that wait to be written. One that sets nothing aside takes the place of the one before it.
class CommitQueue : public std::deque<Commit> {
 public:
  void add(Commit commit);
};

class SaveWriter final : public SaveStore {
 public:
  static constexpr std::chrono::seconds retry_time{1};

  SaveWriter(Storage& storage, SaveName name);

  SaveData load(const SaveData& untouched) override;
  void store(Commit commit) override;
  void retry() override;
  std::vector<EarlierSave> earlier_saves() override { return stored_.earlier_saves(); }
  std::vector<Diagnostic> take_notices() override;

  // Tries at once with all that is waiting.
  void flush() { write_waiting(true); }
  [[nodiscard]] bool has_unwritten() const { return !waiting_.empty(); }

 private:
  void write_waiting(bool worth_reminding);

  StoredSave stored_;
  CommitQueue waiting_;
  Instant retry_at_;
  std::optional<Instant> failure_told_at_;  // until a write succeeds
  std::vector<Diagnostic> notices_;
};

}  // namespace mote
