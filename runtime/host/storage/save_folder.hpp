// Keeps one cart's progress on disk. A thread does the writing, so that a slow disk never holds up a frame.
#pragma once

#include <condition_variable>
#include <mutex>
#include <optional>
#include <string>
#include <thread>

#include "studio/save_store.hpp"

namespace mote {

// `mote/saves` in the user's data folder.
std::string default_save_folder();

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
  std::optional<SaveData> read_or_set_aside(const std::string& file);
  void write(const SaveData& save);
  void write_until_finished();
  void give_notice(Diagnostic notice);
  void report_failure(const Refusal& refusal, Diagnostic::Severity severity);

  std::string folder_;
  std::string file_;
  std::string previous_file_;
  std::optional<SaveData> latest_;  // what `store` was last given

  std::mutex mutex_;  // guards the next three
  std::optional<SaveData> waiting_;
  bool finishing_ = false;
  std::vector<Diagnostic> notices_;

  std::condition_variable changed_;
  bool failing_ = false;  // the writer's own until it has been joined
  std::thread writer_;
};

}  // namespace mote
