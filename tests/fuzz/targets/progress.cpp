// The targets for what a player's runs leave behind: replays, saves and states.
#include "core/snapshot.hpp"
#include "formats/refusal.hpp"
#include "formats/stored/file_header.hpp"
#include "formats/stored/replay_text.hpp"
#include "formats/stored/save_file.hpp"
#include "fuzz/targets/samples.hpp"
#include "fuzz/targets/trial.hpp"
#include "platform/files.hpp"
#include "tools/run/run.hpp"

namespace mote::fuzzing {
namespace {

// The sample's code ends quickly whatever is in its RAM, so it needs no smaller budget.
void play_and_rewind(Run& session) {
  for (int frame = 0; frame < 3; ++frame) {
    session.step();
  }
  session.rewind(1);
  session.step();
}

const Run& played_sample() {
  static Run session(sample_cart(), {.timeline = {.parameters = {{"level", 2}}, .record = true}});
  if (session.totals().frames == 0) {
    session.step({.buttons = bit(Button::a), .pointer_x = 5, .pointer_buttons = 1, .typed = ' '});
    session.step();
    session.restart();
    session.step({.buttons = all_buttons, .typed = 'x'});
  }
  return session;
}

void run_replay(ByteView input) {
  const Replay replay = parse_replay("replay.txt", as_text(input));
  require(without_refusal([&] { return parse_replay("replay.txt", format_replay(replay)); }) == replay,
          "a replay survives as text");
  Run session(sample_cart(), {.timeline = {.record = true, .time_travel = true}, .script = {.replay = replay}});
  play_and_rewind(session);
}

Seeds replay_seeds() {
  Seeds seeds = files_in("tests/cli/samples", ".txt");
  const Run& session = played_sample();
  Replay replay = session.recording();
  seeds.push_back(bytes_of(format_replay(replay)));
  replay.add_restart(capture_save(session.cart()->program, session.machine().ram));
  seeds.push_back(bytes_of(format_replay(replay)));
  replay.state = session.save_state();
  seeds.push_back(bytes_of(format_replay(replay)));
  return seeds;
}

// The input is tried as the file, and as the contents of a sound envelope.
void run_save(ByteView input) {
  auto decoded = decode_save(input);
  if (!std::holds_alternative<SaveData>(decoded)) {
    decoded = decode_save(seal({"MOTESAVE", 1}, input));
  }
  const SaveData* save = std::get_if<SaveData>(&decoded);
  if (save == nullptr) {
    refuse_file("save", "the save is damaged");
  }
  require(decode_save(encode_save(*save)) == decoded, "a save survives being stored");
  const Program& program = sample_cart().cart->program;
  Bytes ram(program.ram_size);
  restore_save(program, *save, ram);
  require(well_formed(merge_saves(*save, capture_save(program, ram))), "merged saves are well formed");
  // A cart may have any shapes too. Each value has an allocation of its own, so a write past its end is seen.
  for (size_t index = 1; index < save->size(); ++index) {
    const SavedValue& from = (*save)[index - 1];
    SavedValue to = (*save)[index];
    carry(from.shape, from.bytes.data(), to.shape, to.bytes.data());
  }
}

Seeds save_seeds() {
  Seeds seeds = files_in("tests/formats/samples", ".save");
  const Run& session = played_sample();
  const SaveData save = capture_save(session.cart()->program, session.machine().ram);
  seeds.push_back(to_bytes(save));
  for (const SavedValue& value : save) {
    seeds.push_back(to_bytes(SaveData{value, value}));
  }
  return seeds;
}

// A state in short, so that changes fall on what is checked and not on RAM.
struct StateSketch {
  Bytes cart;  // empty for the sample
  std::string replay;
  Machine machine;  // its RAM is repeated to fill the cart's

  static void transfer(auto& archive, auto& self) { archive(self.cart, self.replay, self.machine); }
};

SavedState fill_out(StateSketch sketch) {
  const Cart& sample = *sample_cart().cart;
  Bytes& ram = sketch.machine.ram;
  const size_t period = ram.size();
  if (period > 0) {
    ram.resize(sample.program.ram_size);
    for (size_t filled = period; filled < ram.size(); filled *= 2) {
      std::copy_n(ram.data(), std::min(filled, ram.size() - filled), ram.data() + filled);
    }
  }
  return {sketch.cart.empty() ? to_bytes(sample) : sketch.cart, take_snapshot(sketch.machine), sketch.replay};
}

// The input is a sketch, or else the file itself.
void run_state(ByteView input) {
  const auto sketch = from_bytes<StateSketch>(input);
  const StateFile file{"state", decode_state("state", sketch ? encode_state(fill_out(*sketch)) : input)};
  const OpenedState opened = open_state(file);
  play_on_both_engines(opened.cart, opened.machine);
  if (machine_for(sample_cart().cart, opened)) {
    Run session(sample_cart(), {.timeline = {.time_travel = true}});
    session.load_state(file);
    play_and_rewind(session);
  }
}

Seeds state_seeds() {
  Seeds seeds = files_in("tests/tools/samples", ".state");
  const Run& session = played_sample();
  StateSketch sketch{.machine = session.machine()};
  for (const size_t period : {1, 20, 200}) {
    sketch.machine.ram.assign(period, 0);
    seeds.push_back(to_bytes(sketch));
  }
  sketch.replay = session.save_state().replay;
  seeds.push_back(to_bytes(sketch));
  sketch.cart = to_bytes(*session.cart());
  seeds.push_back(to_bytes(sketch));
  return seeds;
}

}  // namespace

Target replay_target() { return {"replay", run_replay, replay_seeds}; }
Target save_target() { return {"save", run_save, save_seeds}; }
Target state_target() { return {"state", run_state, state_seeds}; }

}  // namespace mote::fuzzing
