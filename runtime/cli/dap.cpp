// `mote dap`: the debug adapter, on standard input and output.
#include <filesystem>

#include "cli/command_line.hpp"
#include "cli/run_options.hpp"
#include "desktop/desktop.hpp"
#include "formats/refusal.hpp"
#include "platform/posix.hpp"
#include "tools/dap/adapter.hpp"
#include "tools/run/cart_slot.hpp"

namespace mote {
namespace {

// The run that an editor has asked for.
class DebuggedRun {
 public:
  DebuggedRun(dap::Adapter& adapter, const dap::Launch& launch)
      : adapter_(adapter), command_(parse_run_options(launch.run_options)) {
    std::error_code error;
    std::filesystem::current_path(launch.folder.empty() ? "." : launch.folder, error);
    if (error) {
      refuse_file(launch.folder, "this folder cannot be entered: " + error.message());
    }
    ReadyCart ready = make_ready(cart_to_run(command_), false);
    RunOptions options = run_options(command_);
    adapter_.prepare(ready.loaded, options, command_.events);
    options.before_frame = [this, follow = options.before_frame](const Machine& machine, const Input& input) {
      code() == debugged_code_ ? follow(machine, input) : adapter_.abandon("another cart has taken this one's place");
    };
    slot_.emplace(std::move(ready), std::move(options), save_folder_for(command_));
    debugged_code_ = code();
  }

  ExitStatus play() {
    bool succeeded = true;
    try {
      drive();
    } catch (const Refusal& refusal) {
      adapter_.report(refusal);
      succeeded = false;
    }
    succeeded &= slot_->finish_saving();
    succeeded &=
        judge_run(command_, slot_->run().totals(), [&](const Diagnostic& remark) { adapter_.report({{remark}}); });
    return succeeded ? ExitStatus::done : ExitStatus::failed;
  }

 private:
  [[nodiscard]] const Instruction* code() { return slot_->run().cart()->program.code.data(); }

  void drive() {
    Session& session = slot_->run();
    if (!command_.headless && !session.over()) {
      play_on_desktop(*slot_, [&](const KeepAlive& keep_alive) { adapter_.attend(keep_alive); });
    }
    do {
      if (command_.headless) {
        session.step();
      }
      adapter_.attend([](const Machine& /*shown*/) { return true; });
    } while (command_.headless && !session.over() && !session.fault());
  }

  dap::Adapter& adapter_;
  RunCommand command_;
  std::optional<CartSlot> slot_;
  const Instruction* debugged_code_ = nullptr;  // the window lets a player change the cart
};

}  // namespace

ExitStatus carry_out(const DapCommand& /*command*/) {
  catch_stop_signals();
  MessageStream stream(posix::standard_input, posix::standard_output);
  dap::Adapter adapter(stream, was_asked_to_stop);
  std::optional<DebuggedRun> run;
  for (std::optional<dap::Launch> launch; !run && (launch = adapter.await_launch());) {
    try {
      run.emplace(adapter, *launch);
    } catch (const Refusal& refusal) {
      adapter.refuse_launch(refusal);
    }
  }
  if (run) {
    adapter.accept_launch();
  }
  adapter.finish(static_cast<int>(run ? run->play() : ExitStatus::done));
  return ExitStatus::done;
}

}  // namespace mote
