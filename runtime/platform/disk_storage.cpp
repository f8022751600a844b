#include "platform/disk_storage.hpp"

#include <filesystem>
#include <thread>

#include "formats/refusal.hpp"
#include "platform/files.hpp"
#include "platform/posix.hpp"
#include "platform/user_folders.hpp"

namespace mote {

std::string DiskStorage::path_of(const std::string& name) const { return std::filesystem::path(folder_) / name; }

std::optional<Bytes> DiskStorage::find(const std::string& name, size_t limit) const {
  const std::string path = path_of(name);
  return file_kind(path) == FileKind::missing ? std::nullopt : std::optional(read_file(path, limit));
}

void DiskStorage::write(const std::string& name, ByteView bytes, ByteView previous) {
  OutputFile file(path_of(name));
  file.write(bytes);
  if (!previous.empty()) {
    file.flush();
    write_file(path_of(previous_name(name)), previous);
  }
  file.commit();
}

void DiskStorage::remove(const std::string& name) { std::remove(path_of(name).c_str()); }

void DiskStorage::check_writable() { make_writable_folder(folder_); }

void DiskStorage::with_lock(const std::function<void()>& work) {
  constexpr std::chrono::milliseconds pause{5};
  constexpr std::chrono::seconds patience{10};
  check_writable();
  std::optional<posix::Lock> lock;
  // The dot leads through a link to the folder.
  for (std::chrono::milliseconds waited{0}; lock.emplace(folder_ + "/.").busy(); waited += pause) {
    if (waited >= patience) {
      refuse_file(folder_, "another console is stuck writing to this folder");
    }
    std::this_thread::sleep_for(pause);
  }
  work();
}

}  // namespace mote
