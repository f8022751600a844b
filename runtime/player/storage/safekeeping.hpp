// How a player's files are replaced without loss: by one console at a time, and with what was there kept.
#pragma once

#include <optional>
#include <string>

#include "core/archive.hpp"
#include "platform/posix.hpp"

namespace mote {

// While it lives, no other console has a turn in the folder, so a file can be read and replaced as one step.
class FolderLock {
 public:
  // Makes the folder, and waits. Refuses one that cannot be written, or that another console does not let go of.
  explicit FolderLock(const std::string& folder);

 private:
  std::optional<posix::Lock> lock_;
};

// Where the file that `path` last replaced is kept.
inline std::string previous_path(const std::string& path) { return path + ".previous"; }

// Neither file changes unless there is room for both. With no bytes for it, the previous one stays as it is.
void replace_with_previous(const std::string& path, ByteView bytes, ByteView previous);

// The first of `path`, `path-2`, `path-3` and so on that is missing or holds just these bytes.
std::string place_for_copy(const std::string& path, ByteView bytes);
// Writes them there, and gives that place.
std::string keep_copy(const std::string& path, ByteView bytes);

}  // namespace mote
