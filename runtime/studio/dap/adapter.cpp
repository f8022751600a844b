#include "studio/dap/adapter.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>

#include "media/refusal.hpp"

namespace mote::dap {
namespace {

using namespace std::chrono_literals;

// The longest that a window goes unattended.
constexpr std::chrono::milliseconds keep_alive_period = 25ms;

constexpr std::string_view adapter_capabilities = R"({
  "supportsConfigurationDoneRequest": true,
  "supportsConditionalBreakpoints": true,
  "supportsHitConditionalBreakpoints": true,
  "supportsLogPoints": true,
  "supportsDataBreakpoints": true,
  "supportsStepBack": true,
  "supportsEvaluateForHovers": true,
  "supportsExceptionInfoRequest": true,
  "supportsDelayedStackTraceLoading": true,
  "supportsTerminateRequest": true,
  "exceptionBreakpointFilters": [{"filter": "fault", "label": "Faults", "default": true}]
})";

// The arguments of a launch, and the options of `mote run` that they stand for.
constexpr auto launch_options = std::to_array<std::pair<const char*, const char*>>({
    {"map", "--map"},
    {"set", "--set"},
    {"headless", "--headless"},
    {"frames", "--frames"},
    {"until", "--until"},
    {"replay", "--replay"},
    {"state", "--state"},
    {"autoplay", "--autoplay"},
    {"seed", "--seed"},
    {"events", "--events"},
    {"saveDir", "--save-dir"},
    {"session", "--session"},
    {"engine", "--engine"},
});

std::vector<std::string> run_options_of(const Json& arguments) {
  std::vector<std::string> words;
  for (const auto& [key, option] : launch_options) {
    const Json given = arguments.value(key, Json());
    if (given.is_null() || given == false) {
      continue;
    }
    words.emplace_back(option);
    if (given != true) {
      words.back() += "=" + (given.is_string() ? given.get<std::string>() : given.dump());
    }
  }
  // Most editors call what is to be debugged the program.
  if (const std::string cart = arguments.value("cart", arguments.value("program", "")); !cart.empty()) {
    words.insert(words.end(), {"--", cart});
  }
  return words;
}

}  // namespace

struct Adapter::Command {
  enum class Need : uint8_t { nothing, cart, stop };

  std::string_view name;
  Need need;
  void (Adapter::*obey)(const Json& arguments);
};

template <Debugger::Step kind>
void Adapter::step(const Json& arguments) {
  const CallStack& stack = stack_named_by(arguments);
  respond(Json::object());
  debugger_->step(kind, stack);
}

const Adapter::Command& Adapter::find_command(const std::string& name) {
  using Need = Command::Need;
  static constexpr auto commands = std::to_array<Command>({
      {"initialize", Need::nothing, &Adapter::initialize},
      {"launch", Need::nothing, &Adapter::launch},
      {"terminate", Need::nothing, &Adapter::terminate},
      {"disconnect", Need::nothing, &Adapter::disconnect},
      {"threads", Need::nothing, &Adapter::threads},
      {"configurationDone", Need::cart, &Adapter::configuration_done},
      {"setBreakpoints", Need::cart, &Adapter::set_breakpoints},
      {"setExceptionBreakpoints", Need::cart, &Adapter::set_exception_breakpoints},
      {"setDataBreakpoints", Need::cart, &Adapter::set_data_breakpoints},
      {"source", Need::cart, &Adapter::source},
      {"evaluate", Need::cart, &Adapter::evaluate},
      {"pause", Need::cart, &Adapter::pause},
      {"continue", Need::stop, &Adapter::resume},
      {"reverseContinue", Need::stop, &Adapter::reverse},
      {"stepIn", Need::stop, &Adapter::step<Debugger::Step::in>},
      {"next", Need::stop, &Adapter::step<Debugger::Step::over>},
      {"stepOut", Need::stop, &Adapter::step<Debugger::Step::out>},
      {"stepBack", Need::stop, &Adapter::step<Debugger::Step::back>},
      {"stackTrace", Need::stop, &Adapter::stack_trace},
      {"scopes", Need::stop, &Adapter::scopes},
      {"variables", Need::stop, &Adapter::variables},
      {"dataBreakpointInfo", Need::stop, &Adapter::data_breakpoint_info},
      {"exceptionInfo", Need::stop, &Adapter::exception_info},
  });
  const auto* command =
      std::find_if(commands.begin(), commands.end(), [&](const Command& known) { return known.name == name; });
  if (command == commands.end()) {
    refuse_file({}, "this debugger has no request `" + name + "`");
  }
  return *command;
}

Adapter::Adapter(MessageStream& stream, std::function<bool()> interrupted)
    : stream_(stream), interrupted_(std::move(interrupted)) {}

std::optional<Launch> Adapter::await_launch() {
  serve_during(Phase::unlaunched);
  return phase_ == Phase::launching ? std::optional(launch_) : std::nullopt;
}

void Adapter::refuse_launch(const Refusal& refusal) {
  report(refusal);
  const std::string first = render(refusal.diagnostics.front());
  respond_with_error(first.substr(0, first.find('\n')));
  debugger_.reset();
  phase_ = Phase::unlaunched;
}

void Adapter::prepare(const LoadedCart& loaded, SessionOptions& options, bool shows_events) {
  const auto on_message = [this, shows_events](uint64_t frame, const Message& message) {
    if (message.kind == Message::Kind::print) {
      print("stdout", printable(message.text) + "\n");
    } else if (shows_events) {
      print("stdout", fmt::format("{} {}\n", frame, printable(message.text)));
    }
  };
  debugger_.emplace(loaded, Debugger::Listener{[this](const Stop& stop) { announce_stop(stop); }, on_message,
                                               [this](const std::string& line) { print("console", line + "\n"); }});
  debugger_->stop_at_faults(debugs_);
  sources_.emplace(loaded);
  options.before_frame = [this](const Machine& machine, const Input& input) { debugger_->add_frame(machine, input); };
  options.on_fault = [this](const std::string& report) { fault_report_ = report; };
  options.on_notice = [this](const Diagnostic& notice) { report({{notice}}); };
  options.interrupted = [this] { return phase_ != Phase::running || interrupted_(); };
}

// Breakpoints can be checked only against a compiled cart, so this is when the adapter is ready for them.
void Adapter::accept_launch() {
  respond(Json::object());
  announce("initialized", Json::object());
  phase_ = Phase::configuring;
  serve_during(Phase::configuring);
}

void Adapter::attend(const KeepAlive& keep_alive) {
  auto alive_at = std::chrono::steady_clock::now();
  while (phase_ == Phase::running && !interrupted_()) {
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
    print("stderr", render(diagnostic));
  }
}

void Adapter::abandon(const std::string& reason) {
  print("important", "Debugging ends: " + reason + "\n");
  phase_ = Phase::ending;
}

// An editor may kill the program as soon as it has its farewell, so that comes after the save is written.
void Adapter::finish(int status) {
  tell_fault();
  if (debugger_) {
    announce("exited", {{"exitCode", status}});
    announce("terminated", Json::object());
  }
  phase_ = Phase::over;
  serve_during(Phase::over);
  if (owes_farewell_) {
    respond(Json::object());
  }
}

bool Adapter::serve_next(std::chrono::milliseconds patience) {
  if (!stream_.wait(patience)) {
    return false;
  }
  if (const std::optional<std::string> text = stream_.read()) {
    obey(Json::parse(*text, nullptr, false));
  } else {
    editor_left_ = true;
    phase_ = Phase::ending;
  }
  return true;
}

void Adapter::serve_during(Phase phase) {
  while (phase_ == phase && !editor_left_ && !owes_farewell_ && !interrupted_()) {
    serve_next(1s);
  }
}

void Adapter::obey(const Json& request) {
  request_ = {};
  try {
    request_ = {request.at("seq"), request.at("command")};
    const Command& command = find_command(request_.second);
    if (command.need != Command::Need::nothing && !debugger_) {
      refuse_file({}, "no cart has been launched");
    }
    if (command.need == Command::Need::stop && !debugger_->stop()) {
      refuse_file({}, phase_ == Phase::over ? "the run has ended" : "the cart is not stopped");
    }
    const Json arguments = request.value("arguments", Json());
    (this->*command.obey)(arguments.is_null() ? Json::object() : arguments);
  } catch (const Refusal& refusal) {
    respond_with_error(refusal_text(refusal));
  } catch (const Json::exception& error) {
    respond_with_error(request.is_discarded() ? "this request is not JSON"
                                              : fmt::format("this request is malformed: {}", error.what()));
  }
}

void Adapter::send(Json message) {
  message["seq"] = ++sequence_;
  if (!editor_left_) {
    // A cart's strings need not be UTF-8, and JSON must be.
    stream_.write(message.dump(-1, ' ', false, Json::error_handler_t::replace));
  }
}

void Adapter::respond(Json body) {
  send({{"type", "response"},
        {"request_seq", request_.first},
        {"command", request_.second},
        {"success", true},
        {"body", std::move(body)}});
}

void Adapter::respond_with_error(const std::string& message) {
  send({{"type", "response"},
        {"request_seq", request_.first},
        {"command", request_.second},
        {"success", false},
        {"message", message},
        {"body", Json::object()}});
}

void Adapter::announce(const char* event, Json body) {
  send({{"type", "event"}, {"event", event}, {"body", std::move(body)}});
}

void Adapter::print(const char* category, const std::string& text) {
  announce("output", {{"category", category}, {"output", text}});
}

void Adapter::announce_stop(const Stop& stop) {
  constexpr std::array reasons{"step", "pause", "entry", "breakpoint", "data breakpoint", "exception"};
  const Hit& hit = stop.hit;
  tree_.emplace(debugger_->info(), stop);
  Json body{{"reason", reasons.at(static_cast<size_t>(hit.reason))},
            {"threadId", running_thread},
            {"allThreadsStopped", true},
            {"hitBreakpointIds", hit.breakpoints}};
  if (!hit.remark.empty()) {
    body["description"] = body["text"] = hit.remark;
  }
  if (hit.reason == Hit::Reason::fault) {
    tell_fault();
  } else if (!hit.remark.empty()) {
    print("console", fmt::format("frame {}: {}\n", hit.moment.frame, hit.remark));
  }
  announce("stopped", std::move(body));
}

void Adapter::tell_fault() {
  if (!fault_report_.empty()) {
    print("stderr", std::exchange(fault_report_, {}));
  }
}

void Adapter::initialize(const Json& arguments) {
  first_line_ = arguments.value("linesStartAt1", true) ? 1 : 0;
  first_column_ = arguments.value("columnsStartAt1", true) ? 1 : 0;
  if (arguments.value("pathFormat", "path") != "path") {
    refuse_file({}, "this debugger names files by their paths, not by URIs");
  }
  respond(Json::parse(adapter_capabilities));
}

void Adapter::launch(const Json& arguments) {
  if (phase_ != Phase::unlaunched) {
    refuse_file({}, "a cart has been launched already");
  }
  launch_ = {run_options_of(arguments), arguments.value("cwd", "")};
  debugs_ = !arguments.value("noDebug", false);
  stops_on_entry_ = debugs_ && arguments.value("stopOnEntry", false);
  phase_ = Phase::launching;
}

void Adapter::configuration_done(const Json& /*arguments*/) {
  respond(Json::object());
  if (phase_ == Phase::configuring) {
    phase_ = Phase::running;
    if (stops_on_entry_) {
      debugger_->pause(Hit::Reason::entry);
    }
  }
}

void Adapter::terminate(const Json& /*arguments*/) {
  respond(Json::object());
  phase_ = phase_ == Phase::over ? phase_ : Phase::ending;
}

void Adapter::disconnect(const Json& /*arguments*/) {
  owes_farewell_ = true;
  phase_ = Phase::ending;
}

void Adapter::resume(const Json& /*arguments*/) {
  respond({{"allThreadsContinued", true}});
  debugger_->resume();
}

void Adapter::reverse(const Json& /*arguments*/) {
  respond(Json::object());
  debugger_->reverse();
}

void Adapter::pause(const Json& /*arguments*/) {
  respond(Json::object());
  debugger_->pause();
}

}  // namespace mote::dap
