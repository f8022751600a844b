// A folder of the player's files, wherever a front end keeps them: on disk, in a browser or in save RAM.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "core/archive.hpp"

namespace mote {

// Where the file that `name` last replaced is kept.
inline std::string previous_name(const std::string& name) { return name + ".previous"; }

// Each call may throw a Refusal.
class Storage {
 public:
  Storage() = default;
  Storage(const Storage&) = delete;
  Storage& operator=(const Storage&) = delete;
  virtual ~Storage() = default;

  // What messages call the file.
  [[nodiscard]] virtual std::string path_of(const std::string& name) const { return name; }
  // Nothing when there is no such file. Refuses one of more than `limit` bytes.
  [[nodiscard]] virtual std::optional<Bytes> find(const std::string& name, size_t limit) const = 0;
  // Replaces the file in one step. Unless `previous` is empty, it becomes the previous file.
  virtual void write(const std::string& name, ByteView bytes, ByteView previous) = 0;
  virtual void remove(const std::string& name) = 0;

  // Refuses at once if nothing could be written.
  virtual void check_writable() {}
  // Does `work` while no other console writes here, so that it can read a file and replace it as one step.
  virtual void with_lock(const std::function<void()>& work) { work(); }

  // Writes the first of `name`, `name-2`, `name-3` and so on that is missing or holds just these bytes, and gives that.
  std::string keep_copy(const std::string& name, ByteView bytes);
};

}  // namespace mote
