// `mote run`: a session, in a window or headless, and all that the command line asks to keep of it.
#include <fmt/format.h>

#include <thread>

#include "cli/commands.hpp"
#include "cli/outputs.hpp"
#include "cli/run_options.hpp"
#include "core/snapshot.hpp"
#include "desktop/desktop.hpp"
#include "formats/pictures/gif_writer.hpp"
#include "formats/pictures/png_writer.hpp"
#include "formats/refusal.hpp"
#include "formats/sound/wav_writer.hpp"
#include "formats/stored/replay_text.hpp"
#include "platform/terminal.hpp"
#include "player/pacer.hpp"
#include "tools/run/cart_slot.hpp"

namespace mote {
namespace {

void claim_results(const RunCommand& command, OutputGuard& guard) {
  if (command.record) {
    guard.claim(*command.record, output_kind::replay);
  }
  if (command.screenshot) {
    guard.claim(*command.screenshot, output_kind::screenshot);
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
  Session& session = slot.run();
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
    for (Session& session = slot.run(); !session.over() && !session.fault();) {
      session.step();
    }
  }
}

// The sound and the pictures of a run, which are written as it goes.
class Footage {
 public:
  Footage(const RunCommand& command, OutputGuard& guard) {
    if (command.wav) {
      wav_.emplace(guard.open(*command.wav, output_kind::sound), sample_rate);
    }
    if (command.gif) {
      gif_.emplace(guard.open(*command.gif, output_kind::animation));
    }
  }

  void add_frame(uint64_t frame, const Output& output, const Session& session) {
    if (wav_) {
      wav_->write(output.samples);
    }
    if (gif_ && frame % GifWriter::frames_per_picture == 0) {
      gif_->write(scan_out(*session.cart(), session.machine()));
    }
  }

  bool finish() {
    const bool wrote_sound = !wav_ || attempt([&] { wav_->finish(); });
    return (!gif_ || attempt([&] { gif_->finish(); })) && wrote_sound;
  }

 private:
  std::optional<WavWriter> wav_;
  std::optional<GifWriter> gif_;
};

void write_recording(const std::string& path, const Replay& recording, const OutputGuard& guard) {
  const std::string text = format_replay(recording);
  guard.write(path, as_bytes(text), output_kind::replay);
  if (!within_replay_limits(recording, text)) {
    refuse_file(path, "the recording is written, but is past the limits of a replay", "cut off its end to play it");
  }
}

// One file's failure does not keep the others from being written.
bool write_results(const RunCommand& command, const Run& session, const OutputGuard& guard) {
  bool written = true;
  if (command.record) {
    written &= attempt([&] { write_recording(*command.record, session.recording(), guard); });
  }
  if (command.screenshot) {
    const Bytes png = encode_png(scan_out(*session.cart(), session.machine()));
    written &= attempt([&] { guard.write(*command.screenshot, png, output_kind::screenshot); });
  }
  return written;
}

}  // namespace

ExitStatus carry_out(const RunCommand& command) {
  std::optional<BackgroundOutput> background;
  if (!command.headless) {
    background.emplace();
  }
  ReadyCart ready = command.watch ? make_ready_or_blank(cart_to_run(command)) : make_ready(cart_to_run(command), false);
  RunOptions options = run_options(command);
  OutputGuard guard = output_guard_for(command, ready.loaded);
  claim_results(command, guard);
  catch_stop_signals();

  Footage footage(command, guard);
  std::optional<CartSlot> slot;
  options.listener.on_frame = [&](uint64_t frame, const Output& output) {
    print_messages(frame, output, command.events);
    footage.add_frame(frame, output, slot->run());
  };
  const Run& session = slot.emplace(std::move(ready), std::move(options), save_folder_for(command)).run();
  bool succeeded = attempt([&] { drive(*slot, command); });
  if (slot->waiting() || (!succeeded && session.totals().frames == 0)) {
    return ExitStatus::failed;  // a run that never began replaces no earlier run's files
  }
  guard.add_inputs(session.loaded().inputs);
  if (session.totals().played_by_hand) {
    guard.note_played_by_hand();
  }
  succeeded &= slot->finish_saving();
  succeeded &= footage.finish();
  succeeded &= judge_run(command, session.totals());
  succeeded &= write_results(command, session, guard);
  background.reset();
  if (command.hash) {
    print_line(fmt::format("{:016x}", state_hash(session.machine())));
  }
  return succeeded ? ExitStatus::done : ExitStatus::failed;
}

}  // namespace mote
