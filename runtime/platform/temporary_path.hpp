// Where a file or a folder is made before it takes its place. It is locked while in use, so that the next writer in its
// folder can tell one that a killed process left behind, and remove that.
#pragma once

#include <memory>
#include <string>

#include "platform/files.hpp"
#include "platform/posix.hpp"

namespace mote {

class TemporaryPath {
 public:
  // Makes an empty file or folder with a hidden name. Sets `errno` when it gives null.
  static std::unique_ptr<TemporaryPath> make(const std::string& parent, FileKind kind);

  explicit TemporaryPath(std::string path) : path_(std::move(path)), lock_(path_) {}
  // Removes it with all that it holds, unless it has been moved.
  ~TemporaryPath();
  TemporaryPath(const TemporaryPath&) = delete;
  TemporaryPath& operator=(const TemporaryPath&) = delete;

  [[nodiscard]] const std::string& path() const { return path_; }
  // Replaces `target` in one step. Sets `errno` when it gives false.
  bool move_to(const std::string& target);

 private:
  std::string path_;
  posix::Lock lock_;
  bool owned_ = !lock_.busy();
};

}  // namespace mote
