#include "player/storage/safekeeping.hpp"

#include <filesystem>
#include <thread>

#include "formats/refusal.hpp"
#include "platform/files.hpp"
#include "platform/user_folders.hpp"

namespace mote {

FolderLock::FolderLock(const std::string& folder) {
  constexpr std::chrono::milliseconds pause{5};
  constexpr std::chrono::seconds patience{10};
  make_writable_folder(folder);
  // The dot leads through a link to the folder.
  for (std::chrono::milliseconds waited{0}; lock_.emplace(folder + "/.").busy(); waited += pause) {
    if (waited >= patience) {
      refuse_file(folder, "another console is stuck writing to this folder");
    }
    std::this_thread::sleep_for(pause);
  }
}

void replace_with_previous(const std::string& path, ByteView bytes, ByteView previous) {
  OutputFile file(path);
  file.write(bytes);
  file.flush();
  if (!previous.empty()) {
    write_file(previous_path(path), previous);
  }
  file.commit();
}

std::string place_for_copy(const std::string& path, ByteView bytes) {
  std::string place = path;
  std::error_code unreachable;  // writing there gives the reason
  for (int number = 2; std::filesystem::exists(place, unreachable) && !file_holds(place, bytes); ++number) {
    place = path + "-" + std::to_string(number);
  }
  return place;
}

std::string keep_copy(const std::string& path, ByteView bytes) {
  std::string place = place_for_copy(path, bytes);
  write_file(place, bytes);
  return place;
}

}  // namespace mote
