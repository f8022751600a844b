// `mote run`: a session, in a window or headless, and all that the command line asks to keep of it.
#include <fmt/core.h>

#include <thread>

#include "cli/commands.hpp"
#include "cli/outputs.hpp"
#include "cli/run_options.hpp"
#include "cli/terminal.hpp"
#include "core/snapshot.hpp"
#include "host/cart_slot.hpp"
#include "host/desktop.hpp"
#include "host/pacer.hpp"
#include "media/gif_writer.hpp"
#include "media/posix.hpp"
#include "media/wav_writer.hpp"
#include "studio/replay_text.hpp"
#include "studio/screenshot.hpp"

namespace mote {
namespace {

void claim_outputs(const RunCommand& command, std::vector<std::string> inputs) {
  if (command.replay) {
    inputs.push_back(*command.replay);
  }
  if (command.state) {
    inputs.push_back(*command.state);
  }
  OutputGuard guard(std::move(inputs));
  if (command.record) {
    guard.claim(*command.record, OutputKind::replay);
  }
  if (command.screenshot) {
    guard.claim(*command.screenshot, OutputKind::screenshot);
  }
  if (command.gif) {
    guard.claim(*command.gif, OutputKind::animation);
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

// It keeps to the clock, and waits out a fault, so that there is time to edit.
void watch_headless(CartSlot& slot) {
  Session& session = slot.session();
  Pacer pacer;
  pacer.start(std::chrono::steady_clock::now());
  while (!session.over()) {
    std::this_thread::sleep_until(pacer.next_due());
    slot.follow_edits();
    for (int left = pacer.take_due_frames(std::chrono::steady_clock::now()); left > 0; --left) {
      session.step();
    }
  }
}

void drive(CartSlot& slot, const RunCommand& command) {
  if (!command.headless) {
    play_on_desktop(slot);
  } else if (command.watch) {
    watch_headless(slot);
  } else {
    for (Session& session = slot.session(); !session.over() && !session.fault();) {
      session.step();
    }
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
  if (!command.headless) {
    posix::keep_heap_small();
  }
  ReadyCart ready = make_ready(command.cart, command.watch);
  SessionOptions options = session_options(command);
  claim_outputs(command, ready.loaded.inputs);
  catch_stop_signals();

  std::optional<WavWriter> wav;
  if (command.wav) {
    wav.emplace(*command.wav, sample_rate);
  }
  std::optional<GifWriter> gif;
  if (command.gif) {
    gif.emplace(*command.gif);
  }
  std::function<void()> film;  // it needs the session, which needs the options
  options.on_frame = [&](uint64_t frame, const Output& output) {
    print_messages(frame, output, command.events);
    if (wav) {
      wav->write(output.samples);
    }
    if (gif && frame % GifWriter::frames_per_picture == 0) {
      film();
    }
  };

  CartSlot slot(std::move(ready), std::move(options), save_folder_for(command));
  const Session& session = slot.session();
  film = [&] { gif->write(scan_out(*session.cart(), session.machine())); };
  bool succeeded = attempt([&] { drive(slot, command); });
  if (!succeeded && session.totals().frames == 0) {
    return ExitStatus::failed;  // a run that never began replaces no earlier run's files
  }
  succeeded &= slot.finish_saving();
  if (wav) {
    succeeded &= attempt([&] { wav->finish(); });
  }
  if (gif) {
    succeeded &= attempt([&] { gif->finish(); });
  }
  succeeded &= judge_run(command, session.totals());
  succeeded &= write_results(command, session);
  return succeeded ? ExitStatus::done : ExitStatus::failed;
}

}  // namespace mote
