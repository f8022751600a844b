#include "platform/file_versions.hpp"

#include <algorithm>

namespace mote {

void FileVersions::add(const std::string& path) {
  if (!versions_.contains(path)) {
    versions_[path] = posix::file_version(path);
  }
}

FileVersions FileVersions::afresh() const {
  FileVersions now;
  for (const auto& entry : versions_) {
    now.add(entry.first);
  }
  return now;
}

std::vector<std::string> FileVersions::changed_in(const FileVersions& later) const {
  std::vector<std::string> paths;
  for (const auto& [path, version] : versions_) {
    if (later.versions_.at(path) != version) {
      paths.push_back(path);
    }
  }
  return paths;
}

bool FileVersions::has_any_file() const {
  return std::any_of(versions_.begin(), versions_.end(),
                     [](const auto& entry) { return entry.second != posix::FileVersion{}; });
}

}  // namespace mote
