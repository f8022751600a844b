#include "player/session.hpp"

#include <algorithm>
#include <utility>

#include "formats/refusal.hpp"
#include "player/fault_report.hpp"
#include "tools/reload/machine_carrier.hpp"
#include "tools/run/parameter_check.hpp"

namespace mote {

Session::Session(LoadedCart cart, SessionOptions options) : loaded_(std::move(cart)), options_(std::move(options)) {
  require_bot(loaded_);
  if (options_.replay) {
    options_.parameters.merge(options_.replay->parameters);
  }
  check_parameters(loaded_, options_.parameters);
  if (!options_.parameters.empty()) {
    options_.saves = nullptr;
  }
  load_save();
  if (std::optional<Replay>& replay = options_.replay) {
    remark_on_replay(*replay);
    options_.seed = replay->seed.value_or(options_.seed);
    save_ = replay->save.value_or(save_);
    if (replay->state && !options_.state) {
      options_.state = {loaded_.name, std::move(*replay->state)};
    }
    cursor_ = ReplayCursor(std::move(*replay));
  }
  begin_run();
  if (options_.state) {
    enter_state(*std::exchange(options_.state, std::nullopt));
    begin_timeline(recording());
  }
  follow_replay_restarts();
}

const Output& Session::step(const Input& live) {
  output_ = {};
  if (over() || fault_) {
    return output_;
  }
  follow_replay_restarts();  // one may have been rewound over
  if (options_.watched) {
    before_frame_ = machine_;
  }
  const Input input = choose_input(live);
  if (fault_ || bot_has_quit()) {
    return output_;
  }
  if (options_.before_frame) {
    options_.before_frame(machine_, input);
  }
  output_ = run_frame(loaded_.cart, machine_, input, reload_);
  add_frame(input);
  account_for_frame();
  stop_if_faulted(machine_);
  if (twin_) {
    run_frame(loaded_.cart, *twin_, input, reload_);
    stop_if_faulted(*twin_);
  }
  if (!fault_) {
    reload_ = Reload::none;
  }
  if (!over()) {
    follow_replay_restarts();
  }
  return output_;
}

void Session::restart() {
  cursor_ = {};
  power_cycle();
}

std::vector<Diagnostic> Session::reload(LoadedCart cart) {
  require_bot(cart);
  const Machine& sound = fault_ ? before_frame_ : machine_;
  const bool has_begun = sound.frame > 0;
  std::optional<CarriedMachine> carried = has_begun ? carry_machine(loaded_, sound, cart, save_) : std::nullopt;
  loaded_ = std::move(cart);
  own_cart_.reset();
  if (!carried) {
    begin_run();
    return {as_note(has_begun ? "this cart's state cannot be kept, so it starts again" : "the cart starts again")};
  }
  machine_ = std::move(carried->machine);
  twin_ = options_.autoplay ? std::optional(machine_) : std::nullopt;
  fault_.reset();
  reload_ = std::max(reload_, carried->map_changed ? Reload::changed_map : Reload::same_map);
  if (options_.record && !recording().state) {
    carried->notes.push_back(as_note("a replay cannot repeat a reload, so the recording starts again from here"));
  }
  begin_timeline(replay_from_here());
  return std::move(carried->notes);
}

void Session::switch_cart(LoadedCart cart, SaveStore* saves) {
  if (std::exchange(options_.record, false)) {
    ended_recording_ = recording();
    give_notice(as_note("the recording ends here, because a replay holds one cart and one map"));
  }
  loaded_ = std::move(cart);
  options_.saves = saves;
  options_.autoplay = false;
  options_.parameters.clear();
  own_cart_.reset();
  recorder_.reset();
  cursor_ = {};
  load_save();
  begin_run();
}

bool Session::over() const {
  return machine_.status == Machine::Status::quit || bot_has_quit() || totals_.reached_event ||
         (options_.frames && totals_.frames >= *options_.frames) || (options_.end_with_replay && cursor_.at_end()) ||
         (options_.interrupted && options_.interrupted());
}

std::vector<std::string> Session::take_notices() {
  collect_save_notices();
  return std::exchange(notices_, {});
}

void Session::require_bot(const LoadedCart& cart) const {
  if (options_.autoplay && !cart.cart.hooks().autoplay) {
    refuse_file(cart.name, "this cart cannot play itself",
                "that takes a `fn autoplay() -> int` that gives the buttons to hold");
  }
}

void Session::load_save() {
  save_ = options_.saves != nullptr ? options_.saves->load() : SaveData{};
  collect_save_notices();
}

void Session::remark_on_replay(const Replay& replay) {
  const auto note = [&](std::string message) { give_notice(as_note(std::move(message))); };
  if (replay.cart_hash && *replay.cart_hash != replay_cart_hash(*loaded_.cart)) {
    note("the replay was recorded with a different cart, so it may go astray");
  } else if (replay.map_hash && *replay.map_hash != replay_map_hash(*loaded_.cart)) {
    note("the replay was recorded with a different map, so it may go astray");
  }
  if (replay.save && !save_.empty() && *replay.save != save_) {
    note("the replay starts from its own save, not from the stored one");
  }
  if (replay.stretches.empty() && !replay.state) {
    note("the replay has no frames");
  }
}

void Session::power_up() {
  machine_ = power_on(loaded_.cart, options_.seed, save_);
  run_configure(loaded_.cart, machine_, options_.parameters);
  take_up_machine();
}

void Session::take_up_machine() {
  twin_ = options_.autoplay ? std::optional(machine_) : std::nullopt;
  before_frame_ = {};
  reload_ = Reload::none;
  fault_.reset();
  stop_if_faulted(machine_);
}

void Session::begin_run() {
  return_to_own_cart();
  power_up();
  begin_timeline(replay_from_power_on());
}

void Session::power_cycle() {
  if (own_cart_) {
    begin_run();
  } else {
    power_up();
    add_restart();
  }
}

void Session::follow_replay_restarts() {
  while (cursor_.take_restart()) {
    if (const SaveData* save = cursor_.restart_save()) {
      save_ = *save;
      save_in_doubt_ = true;
    }
    power_cycle();
  }
}

Input Session::choose_input(const Input& live) {
  if (!cursor_.at_end()) {
    return cursor_.take_frame();
  }
  if (!twin_) {
    return live;
  }
  // Until `reloaded` has run, the bot would plan from a state that may not fit the cart.
  const uint16_t buttons = reload_ != Reload::none ? 0 : run_autoplay(loaded_.cart, *twin_);
  stop_if_faulted(*twin_);
  return {.buttons = buttons};
}

bool Session::bot_has_quit() const { return twin_ && twin_->status == Machine::Status::quit; }

void Session::account_for_frame() {
  const uint64_t frame = totals_.frames++;
  // A frame that faulted is reported as that, however long it ran, and no player meets one with a reload.
  if (output_.cycles > cycle_budget && machine_.status != Machine::Status::faulted && reload_ == Reload::none) {
    ++totals_.frames_over_budget;
    if (output_.cycles > totals_.worst_cycles) {
      totals_.worst_cycles = output_.cycles;
      totals_.worst_frame = frame;
    }
  }
  if (options_.until) {
    totals_.reached_event = std::any_of(output_.messages.begin(), output_.messages.end(),
                                        [&](const Message& message) { return message.marks(*options_.until); });
  }
  if (output_.commit) {
    save_ = merge_saves(save_, *output_.commit);
    if (options_.saves != nullptr) {
      options_.saves->store(save_);
    }
  }
  collect_save_notices();
  if (options_.on_frame) {
    options_.on_frame(frame, output_);
  }
}

void Session::stop_if_faulted(const Machine& machine) {
  if (machine.status != Machine::Status::faulted || fault_) {
    return;
  }
  totals_.faulted = true;
  fault_ = report_fault(loaded_, machine.fault);
  if (options_.on_fault) {
    options_.on_fault(*fault_);
  }
}

void Session::give_notice(const Diagnostic& notice) {
  notices_.push_back(notice.message);
  if (options_.on_notice) {
    options_.on_notice(notice);
  }
}

void Session::collect_save_notices() {
  if (options_.saves != nullptr) {
    for (const Diagnostic& notice : options_.saves->take_notices()) {
      give_notice(notice);
    }
  }
}

}  // namespace mote
