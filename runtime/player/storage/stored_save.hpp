// One cart's save file, with the one before it and those that were set aside. Whenever the process dies, one of them
// loads, and nothing that is replaced is lost: not a damaged file, and not what another console has saved.
#pragma once

#include <functional>

#include "player/storage/earlier_saves.hpp"

namespace mote {

// Whether the files with a save's former name may be its own. A save with a label was written since Mote 0.1, so it
// belongs to another cart unless the name says otherwise.
bool is_left_over(const Storage& storage, const SaveName& name);

class StoredSave {
 public:
  // The file is `NAME.save`. `tell` gets what the player should know.
  StoredSave(Storage& storage, SaveName name, std::function<void(Diagnostic)> tell);

  // As SaveStore::load. It changes no file, and refuses a save that is unreadable or from a newer version.
  SaveData load(const SaveData& untouched);
  // Puts `loaded` in the file, if `load` had to look elsewhere for it. Refuses as `write` does, even when there is
  // nothing to mend.
  void prepare(const SaveData& loaded);
  // After a Refusal the save is as it was.
  void write(const Commit& commit);

  [[nodiscard]] std::vector<EarlierSave> earlier_saves() const { return earlier_.list(); }

 private:
  // A missing file reads as an empty save.
  struct File {
    Bytes bytes;
    SaveData save;
    bool damaged = false;
  };

  [[nodiscard]] File read(const std::string& name) const;
  [[nodiscard]] File read_former() const;
  void replace(const File& stored, const Commit& commit);
  std::string keep_damaged(ByteView bytes);

  Storage& storage_;
  SaveName name_;
  std::string file_ = name_.name + ".save";
  std::function<void(Diagnostic)> tell_;
  EarlierSaves earlier_{storage_, file_};
  SaveData own_;                      // the variables as this console's cart last had them
  SaveData known_;                    // the file as this console last read or wrote it
  bool holds_other_changes_ = false;  // whether `known_` has some of another console's
  bool told_of_other_console_ = false;
  bool found_damage_ = false;
  bool found_under_former_name_ = false;
};

}  // namespace mote
