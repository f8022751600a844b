#include "player/session.hpp"

#include <algorithm>
#include <utility>

#include "core/snapshot.hpp"
#include "formats/refusal.hpp"
#include "formats/stored/replay_text.hpp"
#include "player/fault_report.hpp"

namespace mote {

Session::Session(CartPointer cart, Timeline::Options options, SaveStore* saves, SessionListener listener)
    : listener_(std::move(listener)) {
  start(std::move(cart), std::move(options), saves);
}

const Output& Session::step(const Input& live) {
  output_ = {};
  const std::optional<Input> input = over() || fault_ ? std::nullopt : choose_input(live);
  if (!input) {
    return output_;
  }
  const Reload reload = reload_;
  output_ = run_frame(cart(), machine_, *input, reload);
  if (reload == Reload::none) {
    timeline_.add_frame(*cart(), machine_, output_);
  } else {
    timeline_.begin_at(*cart(), machine_);  // a frame that tells the cart of a reload cannot be run again
  }
  if (output_.commit) {
    progress_.commit(*output_.commit);
  }
  for (const Message& message : output_.messages) {
    if (message.kind == Message::Kind::print) {
      last_printed_ = message.text;
      if (listener_.on_print) {
        listener_.on_print(printable(message.text));
      }
    }
  }
  collect_save_notices();
  if (listener_.on_frame) {
    listener_.on_frame(frames_played_++, output_);
  }
  stop_if_faulted(machine_);
  reload_ = fault_ ? reload : Reload::none;
  after_frame(output_, reload);
  return output_;
}

void Session::restart() {
  after_detour(std::nullopt);
  power_cycle(nullptr);
}

void Session::restart_with(const SaveData& save) {
  progress_.replace(own_->cart, save);
  timeline_.doubt_save();
  restart();
}

void Session::start(CartPointer cart, Timeline::Options options, SaveStore* saves) {
  own_ = std::move(cart);
  last_printed_.clear();
  timeline_ = Timeline(std::move(options));
  progress_ = Progress(saves);
  progress_.load(own_->cart);
  collect_save_notices();
  begin_at_power_on();
}

Samples Session::rewind(uint64_t frames) {
  if (!timeline_.can_rewind()) {
    return {};
  }
  const Timeline::Rewound rewound = timeline_.rewind(cart(), frames, machine_);
  after_detour(rewound.steps);
  leave_line_of_play(AsideReason::rewind);
  return rewound.sound;
}

SavedState Session::save_state() const {
  return {to_bytes(*cart()), take_snapshot(machine_), timeline_.recording_for_state()};
}

void Session::load_state(const StateFile& file) {
  enter_state(file, false);
  after_detour(std::nullopt);
  if (timeline_.options().record) {
    give_notice(as_note(timeline_.recording()->state ? "the recording starts again from this state"
                                                     : "the recording is now the play that led to this state"));
  }
}

void Session::load_machine(Machine machine) {
  const bool same_fault = fault_ && machine.status == Machine::Status::faulted && machine.frame == machine_.frame;
  machine_ = std::move(machine);
  timeline_.add_load(*cart(), machine_, std::nullopt);
  if (!same_fault) {
    take_up_machine();
  }
}

std::vector<std::string> Session::take_notices() {
  collect_save_notices();
  return std::exchange(notices_, {});
}

void Session::collect_save_notices() {
  for (const Diagnostic& notice : progress_.take_notices()) {
    give_notice(notice);
  }
}

const Replay* Session::replay_of_fault() const {
  return machine_.status == Machine::Status::faulted && reload_ == Reload::none ? timeline_.recording() : nullptr;
}

void Session::begin_with(const SaveData& save) {
  progress_.start_from(save);
  begin_at_power_on();
}

void Session::begin_at(const StateFile& file) { enter_state(file, true); }

void Session::power_cycle(const SaveData* save) {
  if (save != nullptr) {
    progress_.start_from(*save);
    timeline_.doubt_save();
  }
  if (playing_ != own_) {
    begin_at_power_on();
  } else {
    power_up();
    timeline_.add_restart(*cart(), machine_, progress_.save());
  }
}

void Session::change_build(CartPointer cart, std::optional<Machine> carried, Reload reload) {
  playing_ = own_ = std::move(cart);
  if (!carried) {
    begin_at_power_on();
    return;
  }
  const Reload untold = std::max(reload_, reload);
  machine_ = std::move(*carried);
  take_up_machine();
  reload_ = untold;
  timeline_.begin_at(*own_->cart, machine_);
}

void Session::stop_if_faulted(const Machine& machine) {
  if (machine.status == Machine::Status::faulted && !fault_) {
    fault_ = report_fault(*playing_, machine.fault);
    if (listener_.on_fault) {
      listener_.on_fault(*fault_);
    }
  }
}

void Session::give_notice(const Diagnostic& notice) {
  notices_.push_back(notice.message);
  if (listener_.on_notice) {
    listener_.on_notice(notice);
  }
}

// Nothing changes until all that can be refused has been checked.
void Session::enter_state(const StateFile& file, bool begins_timeline) {
  OpenedState opened = open_state(file);
  std::optional<Machine> machine = machine_for(own_->cart, opened);
  std::optional<Replay> replay;
  CartPointer version = own_;
  if (!machine) {
    if (opened.cart->id != own_->cart->id) {
      refuse_file(file.name, "this state is of another cart, `" + opened.cart->title + "`");
    }
    auto other = std::make_shared<PlayableCart>(PlayableCart{std::move(opened.cart), own_->name, own_->save_name});
    admit(file.name, *other);
    version = std::move(other);
    give_notice(as_note("this state holds another version of the cart, which runs until you restart"));
  } else if (!file.state.replay.empty()) {
    replay = parse_replay(file.name, file.state.replay);
  }

  machine_ = std::move(machine ? *machine : opened.machine);
  if (std::exchange(playing_, version) != version || begins_timeline) {
    timeline_.begin_at(*cart(), machine_, std::move(replay));
  } else {
    timeline_.add_load(*cart(), machine_, std::move(replay));
  }
  leave_line_of_play(AsideReason::loaded_state);
}

void Session::leave_line_of_play(AsideReason reason) {
  progress_.set_aside_before_next_commit(reason);
  timeline_.doubt_save();
  take_up_machine();
}

void Session::power_up() {
  machine_ = power_on(cart(), timeline_.options().seed, progress_.save());
  run_configure(cart(), machine_, timeline_.options().parameters);
  take_up_machine();
}

void Session::begin_at_power_on() {
  playing_ = own_;
  power_up();
  timeline_.begin_at_power_on(*cart(), machine_, progress_.save());
}

void Session::take_up_machine() {
  reload_ = Reload::none;
  fault_.reset();
  after_jump();
  stop_if_faulted(machine_);
}

}  // namespace mote
