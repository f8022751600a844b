// Keeps one cart's progress on disk. A thread does the writing, so that a slow disk never holds up a frame.
#pragma once

#include <condition_variable>
#include <mutex>
#include <thread>

#include "platform/disk_storage.hpp"
#include "player/storage/save_writer.hpp"

namespace mote {

// Lets the few commits of a save point through at once, and spares the disk from a cart that never stops committing.
class WriteAllowance {
 public:
  // Takes a write of so many bytes, and gives the earliest time for the next.
  Instant spend(Instant now, size_t bytes);

 private:
  Instant next_ = Instant::min();
};

class BackgroundSave final : public SaveStore {
 public:
  BackgroundSave(std::string folder, SaveName name) : storage_(std::move(folder)), writer_(storage_, std::move(name)) {}
  ~BackgroundSave() override { finish(); }

  SaveData load(const SaveData& untouched) override;
  void store(Commit commit) override;
  std::vector<EarlierSave> earlier_saves() override;
  std::vector<Diagnostic> take_notices() override;

  // Writes what is still waiting. False when the last commit could not be stored.
  bool finish();

 private:
  void start_thread();
  void write_until_finished();
  void collect_notices();

  // These two are the thread's own while it runs.
  DiskStorage storage_;
  SaveWriter writer_;

  std::mutex mutex_;  // guards the next three
  CommitQueue waiting_;
  bool finishing_ = false;
  std::vector<Diagnostic> notices_;
  std::condition_variable changed_;
  std::thread thread_;
};

}  // namespace mote
