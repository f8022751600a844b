#include "desktop/sound/quiet_thread.hpp"

#include <pthread.h>

#include <array>
#include <cstdio>
#include <string>

namespace mote {

#ifdef __GLIBC__

namespace {

// A thread inherits its name from the one that starts it, so the name also marks the libraries' own threads.
constexpr std::string_view quiet_name = "mote sound";

ssize_t write_unless_quiet(void* stream, const char* text, size_t size) {
  std::array<char, 16> name{};
  pthread_getname_np(pthread_self(), name.data(), name.size());
  return static_cast<ssize_t>(name.data() == quiet_name ? size
                                                        : std::fwrite(text, 1, size, static_cast<std::FILE*>(stream)));
}

bool filter_standard_error() {
  std::FILE* filter = fopencookie(stderr, "w", {.write = write_unless_quiet});
  if (filter == nullptr) {
    return false;
  }
  std::setvbuf(filter, nullptr, _IONBF, 0);
  stderr = filter;
  return true;
}

}  // namespace

std::thread start_quiet_thread(std::function<void()> work) {
  [[maybe_unused]] static const bool filtered = filter_standard_error();
  return std::thread([work = std::move(work)] {
    pthread_setname_np(pthread_self(), std::string(quiet_name).c_str());
    work();
  });
}

#else

// Only the GNU C library lets a program replace `stderr`.
std::thread start_quiet_thread(std::function<void()> work) { return std::thread(std::move(work)); }

#endif

}  // namespace mote
