// The debugger as a server of the Debug Adapter Protocol. Its host starts the run that the editor asks for, and lets it
// `attend` after each frame.
#pragma once

#include <set>

#include "tools/dap/channel.hpp"
#include "tools/dap/launch.hpp"
#include "tools/dap/source_list.hpp"
#include "tools/dap/variable_tree.hpp"
#include "tools/debug/debugger.hpp"
#include "tools/debug/supervisor.hpp"
#include "tools/run/run.hpp"

namespace mote::dap {

class Adapter {
 public:
  // Once `interrupted` gives true, it waits for nothing more.
  Adapter(MessageStream& stream, std::function<bool()> interrupted);

  // Serves until there is a launch, which the host must accept or refuse; or until the editor has left.
  std::optional<Launch> await_launch();
  void refuse_launch(const Refusal& refusal);
  // Makes a debugger for the cart, and has `options` tell it of the run. Throws a Refusal.
  void prepare(const LoadedCart& loaded, RunOptions& options, bool shows_events);
  // Serves until the editor has set its breakpoints.
  void accept_launch();

  // Answers what has been asked, and returns when the debugger needs the session's next frame, or the run is to end.
  void attend(const KeepAlive& keep_alive);
  void report(const Refusal& refusal);
  // Ends the run, and says why.
  void abandon(const std::string& reason);
  // Tells of the run's end, and serves until the editor has left.
  void finish(int status);

 private:
  enum class Phase : uint8_t { unmet, unlaunched, launching, configuring, running, ending, over };
  struct Command;

  // adapter.cpp: the course of the run.
  [[nodiscard]] bool is_in(Phase phase) const;
  bool serve_next(std::chrono::milliseconds patience);
  void serve_during(Phase phase);
  void announce_stop(const Stop& stop);
  void tell_fault();

  // requests.cpp
  static const Command& find_command(const std::string& name);
  void obey(const Json& arguments);
  void require_stop() const;
  void respond_to_move();
  void initialize(const Json& arguments);
  void launch(const Json& arguments);
  void configuration_done(const Json& arguments);
  void terminate(const Json& arguments);
  void disconnect(const Json& arguments);
  void resume(const Json& arguments);
  void reverse(const Json& arguments);
  template <Debugger::Step kind>
  void step(const Json& arguments);
  void pause(const Json& arguments);

  // inspection.cpp: what can be asked of a stop.
  [[nodiscard]] const CallStack& stack_named_by(const Json& arguments) const;
  [[nodiscard]] const StackFrame& frame_named_by(const Json& arguments) const;
  [[nodiscard]] Json position_json(const Origin& origin) const;
  Json source_json(uint32_t file);
  Json item_json(const Item& item, const char* value_key);
  Item evaluated(const std::string& text, const Json& arguments);
  void threads(const Json& arguments);
  void stack_trace(const Json& arguments);
  void scopes(const Json& arguments);
  void variables(const Json& arguments);
  void evaluate(const Json& arguments);
  void source(const Json& arguments);
  void exception_info(const Json& arguments);

  // breakpoint_requests.cpp
  std::optional<uint32_t> file_named_by(const Json& source);
  void respond_with_breakpoints(std::optional<uint32_t> file, const std::vector<BreakpointRequest>& requests);
  void set_breakpoints(const Json& arguments);
  void set_exception_breakpoints(const Json& arguments);
  void data_breakpoint_info(const Json& arguments);
  void set_data_breakpoints(const Json& arguments);

  static constexpr int running_thread = 1;  // a waiting task's is the next, plus its slot

  Channel channel_;
  std::function<bool()> interrupted_;
  Phase phase_ = Phase::unmet;
  bool owes_farewell_ = false;

  // The editor's ways.
  int first_line_ = 1;
  int first_column_ = 1;
  bool uses_uris_ = false;
  bool shows_types_ = false;

  Launch launch_;
  std::optional<Debugger> debugger_;
  std::optional<SourceList> sources_;
  std::optional<VariableTree> tree_;   // of the latest stop
  std::set<uint32_t> told_of_change_;  // files
  std::vector<Watch> watches_;         // whose positions are the editor's ids for data
  std::string fault_report_;           // which waits until the debugger has come that far
};

}  // namespace mote::dap
