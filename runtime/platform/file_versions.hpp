// How some files stood at one time. They go by path, so a file that is replaced, removed or created counts as changed.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "platform/posix.hpp"

namespace mote {

class FileVersions {
 public:
  // Looks at the file now, unless it is known. It need not exist.
  void add(const std::string& path);

  // The same files, as they stand now.
  [[nodiscard]] FileVersions afresh() const;
  // `later` has all of these files.
  [[nodiscard]] std::vector<std::string> changed_in(const FileVersions& later) const;
  // Whether the file is missing or empty, as it is for a moment while an editor saves it.
  [[nodiscard]] bool is_blank(const std::string& path) const { return versions_.at(path).size == 0; }
  [[nodiscard]] bool has_any_file() const;

  bool operator==(const FileVersions&) const = default;

 private:
  std::map<std::string, posix::FileVersion> versions_;
};

}  // namespace mote
