// What Mote needs of the operating system beyond standard C++. A port to another system replaces posix.cpp.
#pragma once

#include <array>
#include <chrono>
#include <csignal>
#include <cstdint>
#include <cstdio>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace mote::posix {

// These four set `errno` when they give false.
bool may_write(const std::string& path);
bool sync_file(std::FILE* stream);
// Takes room on the disk for a file of at least `size` bytes, or else leaves the file as it was.
bool grow_file(std::FILE* stream, uint64_t size);
bool cut_file(std::FILE* stream, uint64_t size);

// Whether both files have the same user and the same group.
bool have_same_owner(const std::string& first, const std::string& second);

// While it lives, Ctrl-C and every other signal that can wait does so, on this thread.
class SignalPause {
 public:
  SignalPause();
  ~SignalPause();
  SignalPause(const SignalPause&) = delete;
  SignalPause& operator=(const SignalPause&) = delete;

 private:
  sigset_t usual_{};
};

// An advisory lock on a file or a folder, which ends with this object or with its process. It is neither held nor busy
// where the file system has no locks, or the path is a link or may not be read.
class Lock {
 public:
  // Never waits.
  explicit Lock(const std::string& path);
  ~Lock();
  Lock(const Lock&) = delete;
  Lock& operator=(const Lock&) = delete;

  [[nodiscard]] bool held() const { return held_; }
  // Another lock is on it, or it has just been moved or removed.
  [[nodiscard]] bool busy() const { return busy_; }

 private:
  int descriptor_;
  bool held_ = false;
  bool busy_ = false;
};

// Makes a rename last through a power cut, on file systems that offer it.
void sync_folder(const std::string& path);

// If `path` is where standard output or standard error goes, a new stream that carries on from there. Otherwise null.
std::FILE* share_standard_stream(const std::string& path);

// Tells one state of a file from another. All zero for a missing file.
struct FileVersion {
  uint64_t inode = 0;
  int64_t size = 0;
  std::array<int64_t, 2> status_change{};  // unlike the time of writing, no tool can set it back

  bool operator==(const FileVersion&) const = default;
};

FileVersion file_version(const std::string& path);

// The next three work on file descriptors, such as these.
inline constexpr int standard_input = 0;
inline constexpr int standard_output = 1;
inline constexpr int standard_error = 2;

bool wait_for_input(int input, std::chrono::milliseconds patience);
// How many bytes it read: 0 at the end, or after an error.
size_t read_some(int input, std::span<char> buffer);
// Sets `errno` when it gives false.
bool write_all(int output, std::string_view bytes);

struct ProgramCall {
  std::vector<std::string> arguments;    // the first is the program, which is looked for on PATH
  std::vector<std::string> environment;  // `NAME=value` sets a variable, and a bare `NAME` removes it
  size_t max_output = 0;
  uint64_t max_file_size = 0;  // of each file that it writes
};

struct ProgramResult {
  enum class End : uint8_t { succeeded, failed, not_found, too_much_output };

  End end = End::failed;
  std::string output;
  std::string errors;  // the start of them
};

// Runs a program to its end, with no shell. Only for a process that has no other thread.
ProgramResult run_program(ProgramCall call);

// Has `stop` called, in a signal handler, for Ctrl-C and the like. A closed pipe, or a limit on the size of
// files, then shows as a failed write.
void catch_stop_signals(void (*stop)(int signal));

}  // namespace mote::posix
