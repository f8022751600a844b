#include "cli/run_options.hpp"

#include <fmt/format.h>

#include <atomic>
#include <random>

#include "formats/stored/replay_text.hpp"
#include "platform/files.hpp"
#include "platform/posix.hpp"
#include "platform/terminal.hpp"
#include "platform/user_folders.hpp"

namespace mote {
namespace {

std::atomic<bool> asked_to_stop = false;

bool keeps_saves(const RunCommand& command) {
  const bool played_by_hand = !command.headless && !command.replay && !command.autoplay;
  return command.save_dir || (played_by_hand && !command.session);
}

}  // namespace

void ask_to_stop() { asked_to_stop = true; }

bool was_asked_to_stop() { return asked_to_stop; }

void catch_stop_signals() {
  posix::catch_stop_signals([](int /*signal*/) { ask_to_stop(); });
}

CartRequest cart_to_run(const RunCommand& command) {
  CartRequest request = command.cart;
  request.naming = command.headless && !command.save_dir ? Naming::by_path : Naming::played;
  return request;
}

RunOptions run_options(const RunCommand& command) {
  RunOptions options{
      .timeline = {.parameters = command.parameters,
                   .record = command.record.has_value(),
                   .time_travel = !command.headless},
      .script = {.end_with_replay = command.headless && command.replay && !command.frames && !command.autoplay,
                 .autoplay = command.autoplay},
      .limits = {command.frames, command.until, was_asked_to_stop},
      .listener = {.on_fault = tell_rendered, .on_notice = tell},
      .engine = command.cart.engine,
      .watched = command.watch,
  };
  if (command.replay) {
    options.script.replay = parse_replay(*command.replay, as_text(read_file(*command.replay, max_replay_size)));
  }
  if (command.state) {
    options.script.state = read_state(*command.state);
  }
  if (command.seed) {
    options.timeline.seed = *command.seed;
    if (options.script.replay) {
      options.script.replay->seed.reset();
    }
  } else if (!command.headless && !command.replay) {
    options.timeline.seed = std::random_device()();
  }
  return options;
}

OutputGuard output_guard_for(const RunCommand& command, const LoadedCart& loaded) {
  std::vector<std::string> inputs = loaded.inputs;
  inputs.insert(inputs.end(), {command.replay.value_or(""), command.state.value_or("")});
  return {command.cart.cart, std::move(inputs)};
}

std::optional<std::string> save_folder_for(const RunCommand& command) {
  return keeps_saves(command) ? std::optional(command.save_dir.value_or(default_save_folder())) : std::nullopt;
}

bool judge_run(const RunCommand& command, const RunTotals& totals,
               const std::function<void(const Diagnostic&)>& remark) {
  if (totals.frames_over_budget > 0) {
    remark({.message = fmt::format("{} of {} frames went over the budget of {} cycles; the worst, frame {}, took {}",
                                   totals.frames_over_budget, totals.frames, cycle_budget, totals.worst_frame,
                                   totals.worst_cycles),
            .severity = Diagnostic::Severity::note});
  }
  const bool unmet = command.until && !totals.reached_event;
  if (unmet && !totals.faulted) {
    remark({.message = fmt::format("the event `{}` did not happen in {} frames", *command.until, totals.frames)});
  }
  return !unmet && !totals.faulted;
}

}  // namespace mote
