// A folder for one test's files, removed with all that is in it when the test ends.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace mote {

class TemporaryFolder {
 public:
  TemporaryFolder();
  ~TemporaryFolder();
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;

  [[nodiscard]] const std::string& path() const { return path_; }
  [[nodiscard]] std::string operator/(std::string_view name) const { return path_ + "/" + std::string(name); }

  // Makes the folders on the way, and gives the file's full path.
  std::string write(std::string_view name, std::string_view contents);
  // Empty when there is no such file.
  [[nodiscard]] std::string read(std::string_view name) const;
  [[nodiscard]] bool has(std::string_view name) const;
  // The sorted names in a folder inside this one; none when there is no such folder.
  [[nodiscard]] std::vector<std::string> list(std::string_view folder = {}) const;

 private:
  std::string path_;
};

}  // namespace mote
