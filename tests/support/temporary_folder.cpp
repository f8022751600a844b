#include "support/temporary_folder.hpp"

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <sstream>

namespace mote {

namespace fs = std::filesystem;

TemporaryFolder::TemporaryFolder() : path_(fs::canonical(fs::temp_directory_path()) / "mote-test-XXXXXX") {
  if (mkdtemp(path_.data()) == nullptr) {
    throw std::system_error(errno, std::generic_category(), path_);
  }
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

// NOLINTNEXTLINE(readability-make-member-function-const): it changes the folder that this object stands for
std::string TemporaryFolder::write(std::string_view name, std::string_view contents) {
  const fs::path file = *this / name;
  fs::create_directories(file.parent_path());
  std::ofstream(file, std::ios::binary) << contents;
  return file;
}

std::string TemporaryFolder::read(std::string_view name) const {
  std::ostringstream contents;
  contents << std::ifstream(*this / name, std::ios::binary).rdbuf();
  return contents.str();
}

bool TemporaryFolder::has(std::string_view name) const { return fs::exists(*this / name); }

std::vector<std::string> TemporaryFolder::list(std::string_view folder) const {
  std::vector<std::string> names;
  std::error_code absent;
  for (const fs::directory_entry& entry : fs::directory_iterator(*this / folder, absent)) {
    names.push_back(entry.path().filename());
  }
  std::sort(names.begin(), names.end());
  return names;
}

}  // namespace mote
