#include "support/process.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <chrono>
#include <csignal>
#include <system_error>
#include <thread>

namespace mote {
namespace {

// `env` changes the folder, the variables and the signals, and then becomes the program.
std::vector<std::string> through_env(const Invocation& invocation) {
  std::vector<std::string> words{"env", "--default-signal", "--chdir=" + invocation.folder};
  for (const std::string& variable : invocation.environment) {
    if (variable.find('=') == std::string::npos) {
      words.insert(words.begin() + 1, "--unset=" + variable);
    } else {
      words.push_back(variable);
    }
  }
  words.insert(words.end(), invocation.arguments.begin(), invocation.arguments.end());
  return words;
}

}  // namespace

Process::Process(const Invocation& invocation) {
  std::vector<std::string> words = through_env(invocation);
  std::vector<char*> pointers(words.size() + 1);
  for (size_t i = 0; i < words.size(); ++i) {
    pointers[i] = words[i].data();
  }
  const std::string output_file = streams_ / "output";
  const std::string errors_file = streams_ / "errors";
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, output_file.c_str(), O_WRONLY | O_CREAT, 0600);
  posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, errors_file.c_str(), O_WRONLY | O_CREAT, 0600);
  const int error = posix_spawnp(&id_, pointers[0], &actions, nullptr, pointers.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) {
    throw std::system_error(error, std::generic_category(), invocation.arguments[0]);
  }
}

Process::~Process() {
  send(SIGTERM);
  if (!eventually([&] { return !running(); }, 5)) {
    send(SIGKILL);
    waitpid(id_, nullptr, 0);
  }
}

bool Process::running() {
  int status = 0;
  if (!status_ && waitpid(id_, &status, WNOHANG) == id_) {
    status_ = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
  }
  return !status_;
}

void Process::send(int signal) {
  // Once it has been waited for, its id may belong to another process.
  if (running()) {
    kill(id_, signal);
  }
}

Outcome Process::wait() {
  while (!eventually([&] { return !running(); })) {
    send(SIGKILL);
  }
  return {*status_, output(), errors()};
}

bool eventually(const std::function<bool()>& condition, int seconds) {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(seconds);
  while (!condition()) {
    if (std::chrono::steady_clock::now() > deadline) {
      return false;
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
  }
  return true;
}

}  // namespace mote
