#include "cli/run_options.hpp"

#include <fmt/format.h>

#include <atomic>
#include <random>

#include "formats/stored/replay_text.hpp"
#include "platform/files.hpp"
#include "platform/posix.hpp"
#include "platform/terminal.hpp"
#include "player/storage/save_folder.hpp"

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

SessionOptions session_options(const RunCommand& command) {
  SessionOptions options{
      .parameters = command.parameters,
      .engine = command.cart.engine,
      .end_with_replay = command.headless && command.replay && !command.frames && !command.autoplay,
      .autoplay = command.autoplay,
      .record = command.record.has_value(),
      .time_travel = !command.headless,
      .watched = command.watch,
      .frames = command.frames,
      .until = command.until,
      .interrupted = was_asked_to_stop,
      .on_fault = tell_rendered,
      .on_notice = tell,
  };
  if (command.replay) {
    options.replay = parse_replay(*command.replay, as_text(read_file(*command.replay, max_replay_size)));
  }
  if (command.state) {
    options.state = read_state(*command.state);
  }
  if (command.seed) {
    options.seed = *command.seed;
    if (options.replay) {
      options.replay->seed.reset();
    }
  } else if (!command.headless && !command.replay) {
    options.seed = std::random_device()();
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

bool judge_run(const RunCommand& command, const Session::Totals& totals,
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
