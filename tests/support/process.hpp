// Runs another program from a test, and collects what it writes.
#pragma once

#include <sys/types.h>

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "support/temporary_folder.hpp"

namespace mote {

struct Invocation {
  std::vector<std::string> arguments;    // the first is the program, which is looked for on PATH
  std::string folder = ".";              // where it runs
  std::vector<std::string> environment;  // `NAME=value` sets a variable, and a bare `NAME` removes it
};

struct Outcome {
  int status = 0;  // 128 plus the number of the signal, if one ended it
  std::string output;
  std::string errors;
};

// A running program. One that is still running when this is destroyed is stopped.
class Process {
 public:
  explicit Process(const Invocation& invocation);
  ~Process();
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;

  [[nodiscard]] pid_t id() const { return id_; }
  bool running();
  void send(int signal);
  // What it has written so far.
  [[nodiscard]] std::string output() const { return streams_.read("output"); }
  [[nodiscard]] std::string errors() const { return streams_.read("errors"); }
  // Waits for the end. A program that hangs is killed, so that its test fails instead.
  Outcome wait();

 private:
  TemporaryFolder streams_;
  pid_t id_ = 0;
  std::optional<int> status_;
};

inline Outcome run_process(const Invocation& invocation) { return Process(invocation).wait(); }

// Polls until `condition` holds. False when it never does, which takes long enough to allow for a busy machine.
bool eventually(const std::function<bool()>& condition, int seconds = 120);

}  // namespace mote
