// Where a session's commits go to outlive the run.
#pragma once

#include <vector>

#include "core/diagnostic.hpp"
#include "formats/stored/save_file.hpp"

namespace mote {

// What a cart's save is called.
struct SaveName {
  std::string name;
  std::string former;          // what Mote 0.1 called it, if that differs
  bool former_is_own = false;  // whether this very file has been played under that name since
};

struct Commit {
  SaveData save;
  AsideReason sets_aside = AsideReason::none;  // the save that it replaces
};

struct EarlierSave {
  SaveData save;
  SaveLabel label;
};

// A store never throws. It tells of trouble through notices.
class SaveStore {
 public:
  SaveStore() = default;
  SaveStore(const SaveStore&) = delete;
  SaveStore& operator=(const SaveStore&) = delete;
  virtual ~SaveStore() = default;

  // The progress to start from; empty for a new player. `untouched` is what the cart would commit without any.
  virtual SaveData load(const SaveData& untouched) = 0;
  virtual void store(Commit commit) = 0;
  // Tries again with what could not be written, if that is due.
  virtual void retry() {}
  // The saves that have been set aside, the latest first.
  virtual std::vector<EarlierSave> earlier_saves() { return {}; }
  // Those that have come since the last call.
  virtual std::vector<Diagnostic> take_notices() = 0;
};

}  // namespace mote
