// Every request with what it needs, and those that begin a run, move through it and end it.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>

#include "formats/refusal.hpp"
#include "tools/dap/adapter.hpp"

namespace mote::dap {
namespace {

constexpr std::string_view adapter_capabilities = R"({
  "supportsConfigurationDoneRequest": true,
  "supportsConditionalBreakpoints": true,
  "supportsHitConditionalBreakpoints": true,
  "supportsLogPoints": true,
  "supportsDataBreakpoints": true,
  "supportsStepBack": true,
  "supportsEvaluateForHovers": true,
  "supportsExceptionInfoRequest": true,
  "supportsTerminateRequest": true,
  "exceptionBreakpointFilters": [{"filter": "fault", "label": "Faults", "default": true}]
})";

}  // namespace

struct Adapter::Command {
  enum class Need : uint8_t { nothing, cart, run, stop };  // each includes those before it

  std::string_view name;
  Need need;
  void (Adapter::*obey)(const Json& arguments);
};

template <Debugger::Step kind>
void Adapter::step(const Json& arguments) {
  const CallStack& stack = stack_named_by(arguments);
  respond_to_move();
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
      {"pause", Need::run, &Adapter::pause},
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

void Adapter::obey(const Json& arguments) {
  try {
    const Command& command = find_command(channel_.command());
    if ((phase_ == Phase::unmet) != (command.name == "initialize") && command.name != "disconnect") {
      refuse_file({}, "`initialize` comes first, and only once");
    }
    if (command.need != Command::Need::nothing && !debugger_) {
      refuse_file({}, "no cart has been launched");
    }
    if (command.need >= Command::Need::run && phase_ == Phase::over) {
      refuse_file({}, "the run has ended");
    }
    if (command.need == Command::Need::stop) {
      require_stop();
    }
    (this->*command.obey)(arguments);
  } catch (const Refusal& refusal) {
    channel_.fail({refusal_text(refusal)});
  } catch (const Failure& failure) {
    channel_.fail(failure);
  } catch (const Json::exception& error) {
    channel_.fail({fmt::format("this request is malformed: {}", error.what())});
  }
}

void Adapter::require_stop() const {
  if (!debugger_->stop()) {
    throw Failure{"the cart is not stopped", Failure::Kind::not_stopped};
  }
}

// VS Code takes it that only the thread which it named has moved, and goes on showing the others as they were.
void Adapter::respond_to_move() {
  channel_.respond();
  if (debugger_->stop()->stacks.size() > 1) {
    channel_.announce("continued", {{"threadId", running_thread}, {"allThreadsContinued", true}});
  }
}

void Adapter::initialize(const Json& arguments) {
  first_line_ = arguments.value("linesStartAt1", true) ? 1 : 0;
  first_column_ = arguments.value("columnsStartAt1", true) ? 1 : 0;
  uses_uris_ = arguments.value("pathFormat", "path") == "uri";
  shows_types_ = arguments.value("supportsVariableType", false);
  phase_ = Phase::unlaunched;
  channel_.respond(Json::parse(adapter_capabilities));
}

void Adapter::launch(const Json& arguments) {
  if (phase_ != Phase::unlaunched) {
    refuse_file({}, "a cart has been launched already");
  }
  launch_ = read_launch(arguments);
  phase_ = Phase::launching;
}

void Adapter::configuration_done(const Json& /*arguments*/) {
  channel_.respond();
  if (phase_ == Phase::configuring) {
    phase_ = Phase::running;
    if (launch_.stops_on_entry) {
      debugger_->pause(Hit::Reason::entry);
    }
  }
}

void Adapter::terminate(const Json& /*arguments*/) {
  channel_.respond();
  phase_ = phase_ == Phase::over ? phase_ : Phase::ending;
}

void Adapter::disconnect(const Json& /*arguments*/) {
  owes_farewell_ = true;
  phase_ = Phase::ending;
}

void Adapter::resume(const Json& /*arguments*/) {
  channel_.respond({{"allThreadsContinued", true}});
  debugger_->resume();
}

void Adapter::reverse(const Json& /*arguments*/) {
  respond_to_move();
  debugger_->reverse();
}

void Adapter::pause(const Json& /*arguments*/) {
  channel_.respond();
  debugger_->pause();
}

}  // namespace mote::dap
