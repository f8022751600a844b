#include "platform/posix.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>

namespace mote::posix {
namespace {

bool leads_to(const std::string& path, int descriptor) {
  struct stat named {};
  struct stat opened {};
  return stat(path.c_str(), &named) == 0 && fstat(descriptor, &opened) == 0 && opened.st_dev == named.st_dev &&
         opened.st_ino == named.st_ino;
}

}  // namespace

bool may_write(const std::string& path) { return access(path.c_str(), W_OK) == 0; }

bool sync_file(std::FILE* stream) { return fsync(fileno(stream)) == 0; }

bool grow_file(std::FILE* stream, uint64_t size) {
  struct stat old {};
  if (fstat(fileno(stream), &old) != 0) {
    return false;
  }
  const off_t more = static_cast<off_t>(size) - old.st_size;
  const int cause = more > 0 ? posix_fallocate(fileno(stream), old.st_size, more) : 0;
  if (cause != 0) {
    cut_file(stream, old.st_size);
    errno = cause;
  }
  return cause == 0;
}

bool cut_file(std::FILE* stream, uint64_t size) { return ftruncate(fileno(stream), static_cast<off_t>(size)) == 0; }

bool have_same_owner(const std::string& first, const std::string& second) {
  struct stat one {};
  struct stat other {};
  return stat(first.c_str(), &one) == 0 && stat(second.c_str(), &other) == 0 && one.st_uid == other.st_uid &&
         one.st_gid == other.st_gid;
}

SignalPause::SignalPause() {
  sigset_t all;
  sigfillset(&all);
  pthread_sigmask(SIG_BLOCK, &all, &usual_);
}

SignalPause::~SignalPause() { pthread_sigmask(SIG_SETMASK, &usual_, nullptr); }

Lock::Lock(const std::string& path) : descriptor_(open(path.c_str(), O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC)) {
  if (descriptor_ < 0 || flock(descriptor_, LOCK_EX | LOCK_NB) != 0) {
    busy_ = errno == EWOULDBLOCK || errno == ENOENT;
    return;
  }
  held_ = leads_to(path, descriptor_);
  busy_ = !held_;
}

Lock::~Lock() {
  if (descriptor_ >= 0) {
    close(descriptor_);
  }
}

void sync_folder(const std::string& path) {
  const int folder = open(path.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (folder >= 0) {
    fsync(folder);
    close(folder);
  }
}

std::FILE* share_standard_stream(const std::string& path) {
  for (std::FILE* standard : {stdout, stderr}) {
    if (leads_to(path, fileno(standard))) {
      std::fflush(standard);
      return fdopen(dup(fileno(standard)), "wb");
    }
  }
  return nullptr;
}

FileVersion file_version(const std::string& path) {
  struct stat status {};
  if (stat(path.c_str(), &status) != 0) {
    return {};
  }
  return {status.st_ino, status.st_size, {status.st_ctim.tv_sec, status.st_ctim.tv_nsec}};
}

bool wait_for_input(int input, std::chrono::milliseconds patience) {
  pollfd request{.fd = input, .events = POLLIN};
  return poll(&request, 1, static_cast<int>(patience.count())) > 0;
}

size_t read_some(int input, std::span<char> buffer) {
  ssize_t count = 0;
  do {
    count = read(input, buffer.data(), buffer.size());
  } while (count < 0 && errno == EINTR);
  return std::max<ssize_t>(count, 0);
}

bool write_all(int output, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t count = write(output, bytes.data(), bytes.size());
    if (count < 0 && errno != EINTR) {
      return false;
    }
    bytes.remove_prefix(std::max<ssize_t>(count, 0));
  }
  return true;
}

void catch_stop_signals(void (*stop)(int signal)) {
  std::signal(SIGINT, stop);
  std::signal(SIGTERM, stop);
  if (std::signal(SIGHUP, stop) == SIG_IGN) {
    std::signal(SIGHUP, SIG_IGN);  // under nohup
  }
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
}

}  // namespace mote::posix
