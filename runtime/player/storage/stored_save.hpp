// One cart's save on disk, with the one before it. Whenever the process dies, one of them loads, and nothing that is
// replaced is lost: not a damaged file, and not what another console has saved.
#pragma once

#include <functional>
#include <string>

#include "core/diagnostic.hpp"
#include "core/save_data.hpp"

namespace mote {

class StoredSave {
 public:
  // The save is `folder/name.save`. `tell` gets what the player should know.
  StoredSave(std::string folder, const std::string& name, std::function<void(Diagnostic)> tell);

  // Changes no file. Refuses a save that is unreadable or from a newer version.
  SaveData load();
  // Sets aside a save that `load` found damaged, and puts `loaded` in its place. Refuses as `write` does, even when
  // there is nothing to mend.
  void prepare(const SaveData& loaded);
  // After a Refusal the save on disk is as it was.
  void write(const SaveData& save);

 private:
  std::string keep_damaged(ByteView bytes);
  void report_rival(std::string kept_as);

  std::string folder_;
  std::string file_;
  std::function<void(Diagnostic)> tell_;
  Bytes known_;  // the file as this console last read or wrote it
  bool found_damage_ = false;
  std::string rival_kept_as_;  // as the player was last told
};

}  // namespace mote
