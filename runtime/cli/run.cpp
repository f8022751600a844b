// `mote run`: a session, in a window or headless, and all that the command line asks to keep of it.
#include <fmt/core.h>

#include <atomic>
#include <csignal>
#include <random>

#include "cli/commands.hpp"
#include "cli/outputs.hpp"
#include "cli/terminal.hpp"
#include "core/snapshot.hpp"
#include "host/desktop.hpp"
#include "host/save_folder.hpp"
#include "media/wav_writer.hpp"
#include "studio/map_check.hpp"
#include "studio/replay_text.hpp"
#include "studio/screenshot.hpp"
#include "studio/session.hpp"

namespace mote {
namespace {

std::atomic<bool> asked_to_stop = false;

// Makes each way of ending the program end the run instead, so that its files and its save are still written.
void catch_stop_signals() {
  const auto stop = [](int /*signal*/) { asked_to_stop = true; };
  std::signal(SIGINT, stop);
  std::signal(SIGTERM, stop);
  if (std::signal(SIGHUP, stop) == SIG_IGN) {
    std::signal(SIGHUP, SIG_IGN);  // under nohup
  }
  std::signal(SIGPIPE, SIG_IGN);  // a closed standard output shows as a failed write
}

void claim_outputs(const RunCommand& command, std::vector<std::string> inputs) {
  if (command.replay) {
    inputs.push_back(*command.replay);
  }
  OutputGuard guard(std::move(inputs));
  if (command.record) {
    guard.claim(*command.record, OutputKind::replay);
  }
  if (command.screenshot) {
    guard.claim(*command.screenshot, OutputKind::screenshot);
  }
  if (command.wav) {
    guard.claim(*command.wav, OutputKind::sound);
  }
}

bool keeps_saves(const RunCommand& command) {
  const bool played_by_hand = !command.headless && !command.replay && !command.autoplay;
  return command.settings.empty() && (command.save_dir || (played_by_hand && !command.session));
}

SessionOptions session_options(const RunCommand& command) {
  SessionOptions options{
      .settings = command.settings,
      .end_with_replay = command.headless && command.replay && !command.frames && !command.autoplay,
      .autoplay = command.autoplay,
      .record = command.record.has_value(),
      .frames = command.frames,
      .until = command.until,
      .interrupted = [] { return asked_to_stop.load(); },
      .on_fault = tell_rendered,
      .on_notice = tell,
  };
  if (command.replay) {
    options.replay = parse_replay(*command.replay, as_text(read_file(*command.replay, max_replay_size)));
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

void print_messages(uint64_t frame, const Output& output, bool with_events) {
  for (const Message& message : output.messages) {
    if (message.kind == Message::Kind::print) {
      print_line(message.text);
    } else if (with_events) {
      print_line(fmt::format("{} {}", frame, message.text));
    }
  }
  if (!output.messages.empty() && !flush_output()) {
    asked_to_stop = true;
  }
}

void drive(Session& session, bool headless) {
  if (!headless) {
    play_on_desktop(session);
    return;
  }
  while (!session.over() && !session.fault()) {
    session.step();
  }
}

// One file's failure does not keep the others from being written.
bool write_results(const RunCommand& command, const Session& session) {
  bool written = true;
  if (command.record) {
    written &= attempt([&] { write_file(*command.record, as_bytes(format_replay(session.recording()))); });
  }
  if (command.screenshot) {
    written &= attempt([&] { write_file(*command.screenshot, take_screenshot(*session.cart(), session.machine())); });
  }
  if (command.hash) {
    print_line(fmt::format("{:016x}", state_hash(session.machine())));
  }
  return written;
}

// Whether the cart did all that was asked of it.
bool judge_run(const RunCommand& command, const Session::Totals& totals) {
  if (totals.frames_over_budget > 0) {
    tell({.message = fmt::format("{} of {} frames went over the budget of {} cycles; the worst, frame {}, took {}",
                                 totals.frames_over_budget, totals.frames, cycle_budget, totals.worst_frame,
                                 totals.worst_cycles),
          .severity = Diagnostic::Severity::note});
  }
  const bool unmet = command.until && !totals.reached_event;
  if (unmet && !totals.faulted) {
    tell({.message = fmt::format("the event `{}` did not happen in {} frames", *command.until, totals.frames)});
  }
  return !unmet && !totals.faulted;
}

}  // namespace

ExitStatus carry_out(const RunCommand& command) {
  LoadedCart loaded = load_cart(command.cart);
  refuse_map_with_errors(loaded);
  SessionOptions options = session_options(command);
  claim_outputs(command, loaded.inputs);
  catch_stop_signals();

  std::optional<SaveFolder> saves;
  if (!loaded.cart->program.save_variables.empty() && keeps_saves(command)) {
    options.saves = &saves.emplace(command.save_dir.value_or(default_save_folder()), loaded.save_name);
  }
  std::optional<WavWriter> wav;
  if (command.wav) {
    wav.emplace(*command.wav, sample_rate);
  }
  options.on_frame = [&](uint64_t frame, const Output& output) {
    print_messages(frame, output, command.events);
    if (wav) {
      wav->write(output.samples);
    }
  };

  Session session(std::move(loaded), std::move(options));
  bool succeeded = attempt([&] { drive(session, command.headless); });
  if (!succeeded && session.totals().frames == 0) {
    return ExitStatus::failed;  // a run that never began replaces no earlier run's files
  }
  if (saves) {
    succeeded &= saves->finish();
    session.take_notices();  // which tells of the last write
  }
  if (wav) {
    succeeded &= attempt([&] { wav->finish(); });
  }
  succeeded &= judge_run(command, session.totals());
  succeeded &= write_results(command, session);
  return succeeded ? ExitStatus::done : ExitStatus::failed;
}

}  // namespace mote
