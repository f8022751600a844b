// Keeps one cart's progress on disk. A thread does the writing, so that a slow disk never holds up a frame.
#pragma once

#include <condition_variable>
#include <mutex>
#include <optional>
#include <string>
#include <thread>

#include "player/pacer.hpp"
#include "player/storage/save_store.hpp"
#include "player/storage/stored_save.hpp"

namespace mote {

// `mote/saves` in the user's data folder.
std::string default_save_folder();

// Lets the few commits of a save point through at once, and spares the disk from a cart that never stops committing.
class WriteAllowance {
 public:
  // Takes a write of so many bytes, and gives the earliest time for the next.
  Instant spend(Instant now, size_t bytes);

 private:
  Instant next_ = Instant::min();
};

class SaveFolder final : public SaveStore {
 public:
  // The save is `folder/name.save`.
  SaveFolder(std::string folder, const std::string& name);
  ~SaveFolder() override { finish(); }

  SaveData load() override;
  void store(const SaveData& save) override;
  std::vector<Diagnostic> take_notices() override;

  // Writes what is still waiting. False when the last commit could not be stored.
  bool finish();

 private:
  void write_until_finished();
  bool try_to_write(const SaveData& save, bool worth_reminding);
  void give_notice(Diagnostic notice);

  std::optional<SaveData> latest_;  // what `store` was last given

  std::mutex mutex_;  // guards the next three
  std::optional<SaveData> waiting_;
  bool finishing_ = false;
  std::vector<Diagnostic> notices_;
  std::condition_variable changed_;

  // These two are the writer's own while it runs.
  StoredSave stored_;
  std::optional<Instant> failure_told_at_;  // until a write succeeds
  std::thread writer_;
};

}  // namespace mote
