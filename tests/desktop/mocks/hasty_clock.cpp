// Preloaded in front of the C library, it gives the main thread a clock that moves only when it sleeps, and sleeps that
// take no time. After each minute on that clock it prints `resident KIBIBYTES`.
#include <dlfcn.h>
#include <unistd.h>

#include <cstdint>
#include <cstdio>
#include <ctime>
#include <fstream>

namespace {

constexpr int64_t second = 1'000'000'000;
constexpr int64_t minute = 60 * second;

int64_t slept = 0;

bool on_main_thread() {
  thread_local const bool is_main = gettid() == getpid();
  return is_main;
}

void print_resident_memory() {
  long size = 0;
  long resident = 0;
  std::ifstream("/proc/self/statm") >> size >> resident;
  std::printf("resident %ld\n", resident * (getpagesize() / 1024));
}

}  // namespace

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): the library's names are reserved ones
int clock_gettime(clockid_t clock, timespec* time) noexcept {
  static const auto real = reinterpret_cast<int (*)(clockid_t, timespec*)>(dlsym(RTLD_NEXT, "clock_gettime"));
  const int result = real(clock, time);
  if (clock == CLOCK_MONOTONIC && on_main_thread()) {
    static const time_t start = time->tv_sec;
    *time = {start + slept / second, slept % second};
  }
  return result;
}

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): as above
int nanosleep(const timespec* length, timespec* left) {
  if (!on_main_thread()) {
    return clock_nanosleep(CLOCK_MONOTONIC, 0, length, left) == 0 ? 0 : -1;
  }
  const int64_t minutes = slept / minute;
  slept += length->tv_sec * second + length->tv_nsec;
  if (slept / minute != minutes) {
    print_resident_memory();
  }
  return 0;
}
