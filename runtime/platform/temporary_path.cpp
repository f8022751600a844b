#include "platform/temporary_path.hpp"

#include <cerrno>
#include <filesystem>

namespace mote {
namespace {

// Writers take the lowest free number, so what is left behind can be found without listing the folder.
std::string numbered_temporary(const std::string& parent, int number) {
  return parent + "/.mote-" + std::to_string(number) + ".tmp";
}

void remove_abandoned(const std::string& parent) {
  std::error_code ignored;
  for (int number = 0; std::filesystem::exists(numbered_temporary(parent, number), ignored); ++number) {
    const std::string path = numbered_temporary(parent, number);
    if (const posix::Lock lock(path); lock.held()) {
      std::filesystem::remove_all(path, ignored);
    }
  }
}

bool make_empty(const std::string& path, FileKind kind) {
  if (kind == FileKind::file) {
    return Stream(std::fopen(path.c_str(), "wbx")) != nullptr;
  }
  std::error_code error;
  const bool made = std::filesystem::create_directory(path, error);
  errno = error ? error.value() : EEXIST;
  return made;
}

}  // namespace

std::unique_ptr<TemporaryPath> TemporaryPath::make(const std::string& parent, FileKind kind) {
  remove_abandoned(parent);
  for (int number = 0;; ++number) {
    const std::string path = numbered_temporary(parent, number);
    if (make_empty(path, kind)) {
      // Until it is locked, another writer may take it for an abandoned one.
      if (auto made = std::make_unique<TemporaryPath>(path); made->owned_) {
        return made;
      }
    } else if (errno != EEXIST) {
      return nullptr;
    }
  }
}

TemporaryPath::~TemporaryPath() {
  if (std::error_code ignored; owned_) {
    std::filesystem::remove_all(path_, ignored);
  }
}

bool TemporaryPath::move_to(const std::string& target) {
  owned_ = std::rename(path_.c_str(), target.c_str()) != 0;
  return !owned_;
}

}  // namespace mote
