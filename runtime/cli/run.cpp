// `mote run`: a session, in a window or headless, and all that the command line asks to keep of it.
#include <fmt/core.h>

#include "cli/commands.hpp"
#include "cli/outputs.hpp"
#include "cli/run_options.hpp"
#include "cli/terminal.hpp"
#include "core/snapshot.hpp"
#include "host/desktop.hpp"
#include "media/wav_writer.hpp"
#include "studio/map_check.hpp"
#include "studio/replay_text.hpp"
#include "studio/screenshot.hpp"
#include "studio/session.hpp"

namespace mote {
namespace {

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

void print_messages(uint64_t frame, const Output& output, bool with_events) {
  for (const Message& message : output.messages) {
    if (message.kind == Message::Kind::print) {
      print_line(message.text);
    } else if (with_events) {
      print_line(fmt::format("{} {}", frame, message.text));
    }
  }
  if (!output.messages.empty() && !flush_output()) {
    ask_to_stop();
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

}  // namespace

ExitStatus carry_out(const RunCommand& command) {
  LoadedCart loaded = load_cart(command.cart);
  refuse_map_with_errors(loaded);
  SessionOptions options = session_options(command);
  claim_outputs(command, loaded.inputs);
  catch_stop_signals();

  const std::unique_ptr<SaveFolder> saves = open_saves(command, loaded);
  options.saves = saves.get();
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
