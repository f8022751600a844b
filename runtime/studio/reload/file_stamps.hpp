// How some files stood at one time. They go by path, so a file that is replaced, removed or created counts as changed.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace mote {

class FileStamps {
 public:
  // Looks at the file now, unless it is known. It need not exist.
  void add(const std::string& path);

  // The same files, as they stand now.
  [[nodiscard]] FileStamps afresh() const;
  // `later` has all of these files.
  [[nodiscard]] std::vector<std::string> changed_in(const FileStamps& later) const;
  // Whether the file is missing or empty, as it is for a moment while an editor saves it.
  [[nodiscard]] bool is_blank(const std::string& path) const { return stamps_.at(path).size == 0; }
  [[nodiscard]] bool has_any_file() const;

  bool operator==(const FileStamps&) const = default;

 private:
  // All zero for a missing file.
  struct Stamp {
    uint64_t inode = 0;
    int64_t size = 0;
    std::array<int64_t, 2> status_change{};  // unlike the time of writing, no tool can set it back

    bool operator==(const Stamp&) const = default;
  };

  std::map<std::string, Stamp> stamps_;
};

}  // namespace mote
