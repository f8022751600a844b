#include "platform/user_folders.hpp"

#include <cerrno>
#include <cstdlib>
#include <filesystem>

#include "core/diagnostic.hpp"
#include "platform/posix.hpp"

namespace mote {
namespace {

std::string user_folder(const char* variable, const char* under_home) {
  const char* chosen = std::getenv(variable);
  const char* home = std::getenv("HOME");
  return (chosen != nullptr && chosen[0] == '/' ? chosen : std::string(home != nullptr ? home : "") + under_home) +
         "/mote";
}

}  // namespace

std::string data_folder() { return user_folder("XDG_DATA_HOME", "/.local/share"); }
std::string config_folder() { return user_folder("XDG_CONFIG_HOME", "/.config"); }
std::string cache_folder() { return user_folder("XDG_CACHE_HOME", "/.cache"); }

std::string with_short_home(std::string message) {
  const char* home = std::getenv("HOME");
  const std::string start = " " + std::string(home != nullptr ? home : "~") + "/";
  const size_t at = message.find(start);
  return at == std::string::npos ? message : message.replace(at, start.size(), " ~/");
}

void make_writable_folder(const std::string& folder) {
  std::error_code error;
  std::filesystem::create_directories(folder, error);
  if (!error && !posix::may_write(folder)) {
    error.assign(errno, std::generic_category());
  }
  if (error) {
    throw Refusal{{{.file = folder, .message = error.message()}}};
  }
}

}  // namespace mote
