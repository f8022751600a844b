#include "platform/terminal.hpp"

#include <fmt/format.h>

#include <csignal>
#include <cstdio>
#include <optional>
#include <utility>

#include "platform/output_queue.hpp"
#include "platform/posix.hpp"

namespace mote {
namespace {

constexpr size_t max_waiting_output = 8U << 20;  // more than one frame can print
constexpr size_t max_background_output = 64U << 20;

class RationedOutput {
 public:
  // Messages have twice the room, so that a flood of prints does not crowd them out.
  void write(int stream, std::string_view text) {
    const size_t shares = stream == posix::standard_output ? 1 : 2;
    if (queue_.added() >= shares * max_background_output) {
      explain_gap(explained_flood_, "the output has reached {} MiB, so the rest is left out", max_background_output);
    } else if (queue_.waiting() >= shares * max_waiting_output) {
      explain_gap(explained_lag_, "{} MiB of output were waiting to be read, so some is left out", max_waiting_output);
    } else {
      queue_.add(stream, printable(text));
    }
  }

 private:
  void explain_gap(bool& explained, fmt::format_string<size_t> cause, size_t limit) {
    if (!std::exchange(explained, true)) {
      Diagnostic note = as_note(fmt::format(cause, limit >> 20));
      note.hint = "with `--headless` nothing is left out";
      queue_.add(posix::standard_error, render(note));
    }
  }

  OutputQueue queue_;
  bool explained_flood_ = false;
  bool explained_lag_ = false;
};

std::optional<RationedOutput> background_output;

void write_printable(int stream, std::string_view text) {
  if (background_output) {
    background_output->write(stream, text);
  } else {
    std::fputs(printable(text).c_str(), stream == posix::standard_output ? stdout : stderr);
  }
}

}  // namespace

void print_text(std::string_view lines) { write_printable(posix::standard_output, lines); }

void print_line(std::string_view text) { print_text(std::string(text) + '\n'); }

bool flush_output() { return std::fflush(stdout) == 0 && std::ferror(stdout) == 0 && !OutputQueue::has_lost_output(); }

void tell(const Diagnostic& diagnostic) { tell_rendered(render(diagnostic)); }

void tell_rendered(std::string_view lines) {
  // Where the two streams go to one place, they stay in order.
  flush_output();
  write_printable(posix::standard_error, lines);
}

bool attempt(const std::function<void()>& action) {
  try {
    action();
    return true;
  } catch (const Refusal& refusal) {
    for (const Diagnostic& diagnostic : refusal.diagnostics) {
      tell(diagnostic);
    }
    return false;
  }
}

BackgroundOutput::BackgroundOutput() {
  flush_output();
  background_output.emplace();
}

BackgroundOutput::~BackgroundOutput() {
  posix::catch_stop_signals(SIG_DFL);
  background_output.reset();
}

}  // namespace mote
