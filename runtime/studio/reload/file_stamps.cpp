#include "studio/reload/file_stamps.hpp"

#include <sys/stat.h>

#include <algorithm>

namespace mote {

void FileStamps::add(const std::string& path) {
  const auto [entry, is_new] = stamps_.try_emplace(path);
  if (struct stat status{}; is_new && stat(path.c_str(), &status) == 0) {
    entry->second = {status.st_ino, status.st_size, {status.st_ctim.tv_sec, status.st_ctim.tv_nsec}};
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
  return std::any_of(stamps_.begin(), stamps_.end(), [](const auto& entry) { return entry.second != Stamp{}; });
}

}  // namespace mote
