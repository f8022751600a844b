#include "tools/dap/adapter.hpp"

#include <fmt/format.h>

#include <array>
#include <nlohmann/json.hpp>

namespace mote::dap {
namespace {

using namespace std::chrono_literals;

// The longest that a window goes unattended.
constexpr std::chrono::milliseconds keep_alive_period = 25ms;

}  // namespace

Adapter::Adapter(MessageStream& stream, std::function<bool()> interrupted)
    : channel_(stream), interrupted_(std::move(interrupted)) {}

std::optional<Launch> Adapter::await_launch() {
  serve_during(Phase::unmet);
  serve_during(Phase::unlaunched);
  return phase_ == Phase::launching ? std::optional(launch_) : std::nullopt;
}

// An editor offers to open its launch settings, which is no help with an error in the source.
void Adapter::refuse_launch(const Refusal& refusal) {
  report(refusal);
  const Diagnostic& first = refusal.diagnostics.front();
  const std::string text = render(first);
  channel_.fail(
      {text.substr(0, text.find('\n')), first.line > 0 ? Failure::Kind::already_shown : Failure::Kind::plain});
  debugger_.reset();
  phase_ = Phase::unlaunched;
}

void Adapter::prepare(const LoadedCart& loaded, RunOptions& options, bool shows_events) {
  const auto on_message = [this, shows_events](uint64_t frame, const Message& message) {
    if (message.kind == Message::Kind::print) {
      channel_.print("stdout", printable(message.text) + "\n");
    } else if (shows_events) {
      channel_.print("stdout", fmt::format("{} {}\n", frame, printable(message.text)));
    }
  };
  debugger_.emplace(loaded, Debugger::Listener{[this](const Stop& stop) { announce_stop(stop); }, on_message,
                                               [this](const std::string& line) {
                                                 channel_.print("console", printable(line) + "\n");
                                               }});
  debugger_->stop_at_faults(launch_.debugs);
  sources_.emplace(loaded);
  options.before_frame = [this](const Machine& machine, const Input& input) { debugger_->add_frame(machine, input); };
  options.listener.on_fault = [this](const std::string& report) { fault_report_ = report; };
  options.listener.on_notice = [this](const Diagnostic& notice) { report({{notice}}); };
  options.limits.interrupted = [this] { return !is_in(Phase::running); };
}

// Breakpoints can be checked only against a compiled cart, so this is when the adapter is ready for them.
void Adapter::accept_launch() {
  channel_.respond();
  channel_.announce("initialized", Json::object());
  phase_ = Phase::configuring;
  serve_during(Phase::configuring);
}

void Adapter::attend(const KeepAlive& keep_alive) {
  auto alive_at = std::chrono::steady_clock::now();
  while (is_in(Phase::running)) {
    if (!serve_next(debugger_->stop() ? keep_alive_period : 0ms) && !debugger_->stop()) {
      if (!debugger_->busy()) {
        break;
      }
      debugger_->work();
    }
    if (const auto now = std::chrono::steady_clock::now(); now - alive_at >= keep_alive_period) {
      alive_at = now;
      phase_ = keep_alive(debugger_->machine()) ? phase_ : Phase::ending;
    }
  }
  tell_fault();
}

void Adapter::report(const Refusal& refusal) {
  for (const Diagnostic& diagnostic : refusal.diagnostics) {
    channel_.print("stderr", render(diagnostic));
  }
}

void Adapter::abandon(const std::string& reason) {
  channel_.print("important", "Debugging ends: " + reason + "\n");
  phase_ = Phase::ending;
}

// An editor may kill the program as soon as it has its farewell, so that comes after the save is written.
void Adapter::finish(int status) {
  tell_fault();
  if (debugger_) {
    channel_.announce("exited", {{"exitCode", status}});
  }
  if (debugger_ || !owes_farewell_) {
    channel_.announce("terminated", Json::object());
  }
  phase_ = Phase::over;
  serve_during(Phase::over);
  if (owes_farewell_) {
    channel_.respond();
  }
}

bool Adapter::is_in(Phase phase) const { return phase_ == phase && channel_.is_open() && !interrupted_(); }

bool Adapter::serve_next(std::chrono::milliseconds patience) {
  if (!channel_.wait(patience)) {
    return false;
  }
  if (const std::optional<Json> arguments = channel_.take_request()) {
    obey(*arguments);
  }
  return true;
}

void Adapter::serve_during(Phase phase) {
  while (is_in(phase) && !owes_farewell_) {
    serve_next(1s);
  }
}

// The frame's number is in the description, since an editor may not show the name of a lone thread.
void Adapter::announce_stop(const Stop& stop) {
  constexpr std::array reasons{"step", "pause", "entry", "breakpoint", "data breakpoint", "exception"};
  const Hit& hit = stop.hit;
  const char* reason = reasons.at(static_cast<size_t>(hit.reason));
  const std::string description =
      fmt::format("frame {}: {}", hit.moment.frame, hit.remark.empty() ? reason : hit.remark);
  tree_.emplace(debugger_->info(), stop, tree_ ? tree_->next_number() : 1);
  if (hit.reason == Hit::Reason::fault) {
    tell_fault();
  } else if (!hit.remark.empty()) {
    channel_.print("console", description + "\n");
  }
  channel_.announce("stopped", {{"reason", reason},
                                {"description", description},
                                {"threadId", running_thread},
                                {"allThreadsStopped", true},
                                {"hitBreakpointIds", hit.breakpoints}});
}

void Adapter::tell_fault() {
  if (!fault_report_.empty()) {
    channel_.print("stderr", std::exchange(fault_report_, {}));
  }
}

}  // namespace mote::dap
