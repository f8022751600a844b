#include "studio/reload/file_stamps.hpp"

#include <algorithm>

namespace mote {

void FileStamps::add(const std::string& path) {
  if (!stamps_.contains(path)) {
    stamps_[path] = posix::stamp_file(path);
  }
}

FileStamps FileStamps::afresh() const {
  FileStamps now;
  for (const auto& entry : stamps_) {
    now.add(entry.first);
  }
  return now;
}

std::vector<std::string> FileStamps::changed_in(const FileStamps& later) const {
  std::vector<std::string> paths;
  for (const auto& [path, stamp] : stamps_) {
    if (later.stamps_.at(path) != stamp) {
      paths.push_back(path);
    }
  }
  return paths;
}

bool FileStamps::has_any_file() const {
  return std::any_of(stamps_.begin(), stamps_.end(),
                     [](const auto& entry) { return entry.second != posix::FileStamp{}; });
}

}  // namespace mote
