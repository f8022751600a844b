// Where a session's commits go to outlive the run.
#pragma once

#include <vector>

#include "core/diagnostic.hpp"
#include "core/save_data.hpp"

namespace mote {

// A store never throws and never holds up a frame. It tells of trouble through notices.
class SaveStore {
 public:
  virtual ~SaveStore() = default;

  // The progress to start from; empty for a new player.
  virtual SaveData load() = 0;
  virtual void store(const SaveData& save) = 0;
  // Those that have come since the last call.
  virtual std::vector<Diagnostic> take_notices() = 0;
};

}  // namespace mote
