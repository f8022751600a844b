#include "media/posix.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

namespace mote::posix {

bool may_write(const std::string& path) { return access(path.c_str(), W_OK) == 0; }

bool sync_file(std::FILE* stream) { return fsync(fileno(stream)) == 0; }

void sync_folder(const std::string& path) {
  const int folder = open(path.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (folder >= 0) {
    fsync(folder);
    close(folder);
  }
}

std::FILE* share_standard_stream(const std::string& path) {
  struct stat named {};
  if (stat(path.c_str(), &named) != 0) {
    return nullptr;
  }
  for (std::FILE* standard : {stdout, stderr}) {
    struct stat opened {};
    if (fstat(fileno(standard), &opened) == 0 && opened.st_dev == named.st_dev && opened.st_ino == named.st_ino) {
      std::fflush(standard);
      return fdopen(dup(fileno(standard)), "wb");
    }
  }
  return nullptr;
}

}  // namespace mote::posix
