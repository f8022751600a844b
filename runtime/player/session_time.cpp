// The part of a session that moves in time: its history, its save states, and the recording that follows both.
#include <utility>

#include "core/snapshot.hpp"
#include "formats/refusal.hpp"
#include "formats/stored/replay_text.hpp"
#include "player/session.hpp"

namespace mote {
namespace {

// A recording that nobody asked for starts again from a state at this length, and a state leaves out a longer one.
constexpr size_t max_kept_stretches = 100'000;

}  // namespace

// The oldest moment is left out, since it may be the blank one before the first frame.
bool Session::can_rewind() const { return history_ && history_->newest() > history_->oldest() + 1; }

Samples Session::rewind(uint64_t frames) {
  if (!can_rewind()) {
    return {};
  }
  const uint64_t from = history_->newest();
  const uint64_t first = history_->oldest() + 1;
  uint64_t moment = from - std::min(frames, from - first);
  Samples sound = history_->go_back(loaded_.cart, moment, machine_);
  // Next to a restart lie a machine that has drawn nothing, and perhaps one that has faulted.
  while (moment > first && (machine_.frame == 0 || machine_.status != Machine::Status::running)) {
    sound = history_->go_back(loaded_.cart, --moment, machine_);
  }
  if (!cursor_.at_end()) {
    cursor_.go_back(from - moment);
  }
  if (!recorder_->take_back(from - moment)) {
    recorder_.emplace(replay_from_here());
  }
  options_.seed = recorder_->replay().seed.value_or(options_.seed);
  save_in_doubt_ = true;
  take_up_machine();
  return sound;
}

SavedState Session::save_state() const {
  SavedState state{to_bytes(*loaded_.cart), take_snapshot(machine_)};
  if (recorder_ && !recorder_->replay().state && recorder_->replay().stretches.size() <= max_kept_stretches) {
    std::string text = format_replay(recorder_->replay());
    state.replay = within_replay_limits(recorder_->replay(), text) ? std::move(text) : "";
  }
  return state;
}

void Session::load_state(const StateFile& file) {
  enter_state(file);
  cursor_ = {};
  if (options_.record) {
    give_notice(as_note(recorder_->replay().state ? "the recording starts again from this state"
                                                  : "the recording is now the play that led to this state"));
  }
}

const Replay& Session::recording() const {
  static const Replay nothing;
  return ended_recording_ ? *ended_recording_ : recorder_ ? recorder_->replay() : nothing;
}

const Replay* Session::replay_of_fault() const {
  const bool repeatable = recorder_ && machine_.status == Machine::Status::faulted && reload_ == Reload::none;
  return repeatable ? &recorder_->replay() : nullptr;
}

// Nothing changes until all that can be refused has been checked.
void Session::enter_state(const StateFile& file) {
  OpenedState opened = open_state(file);
  const LoadedCart& own = own_cart_ ? *own_cart_ : loaded_;
  std::optional<LoadedCart> other;
  std::optional<Replay> replay;
  std::optional<Machine> machine = machine_for(own.cart, opened);
  if (!machine) {
    other = other_version(file.name, std::move(opened.cart));
  } else if (!file.state.replay.empty()) {
    replay = parse_replay(file.name, file.state.replay);
  }

  const bool changes_cart = other || own_cart_;
  return_to_own_cart();
  if (other) {
    own_cart_ = std::exchange(loaded_, std::move(*other));
    give_notice(as_note("this state holds another version of the cart, which runs until you restart"));
  }
  machine_ = std::move(machine ? *machine : opened.machine);
  if (!replay || replay->parameters != options_.parameters) {
    replay = replay_from_here();
  }
  options_.seed = replay->seed.value_or(options_.seed);
  save_in_doubt_ = true;
  changes_cart ? begin_timeline(std::move(*replay)) : add_jump(std::move(*replay));
  take_up_machine();
}

LoadedCart Session::other_version(const std::string& file, VerifiedCart cart) const {
  if (cart->id != loaded_.cart->id) {
    refuse_file(file, "this state is of another cart, `" + cart->title + "`");
  }
  if (options_.before_frame) {
    refuse_file(file, "this state holds another version of the cart, which this tool cannot follow");
  }
  LoadedCart other{.cart = std::move(cart), .name = loaded_.name, .save_name = loaded_.save_name};
  require_bot(other);
  choose_engine(other.cart, options_.engine);
  return other;
}

void Session::return_to_own_cart() {
  if (own_cart_) {
    loaded_ = std::move(*own_cart_);
    own_cart_.reset();
  }
}

// These two go through the whole cart, which a run that keeps no recording is spared.
Replay Session::replay_from_power_on() const {
  if (!records()) {
    return {};
  }
  return {.cart_hash = replay_cart_hash(*loaded_.cart),
          .map_hash = replay_map_hash(*loaded_.cart),
          .seed = options_.seed,
          .save = save_,
          .parameters = options_.parameters};
}

Replay Session::replay_from_here() const {
  if (!records()) {
    return {};
  }
  return {.seed = options_.seed,
          .parameters = options_.parameters,
          .state = SavedState{to_bytes(*loaded_.cart), take_snapshot(machine_)}};
}

void Session::begin_timeline(Replay replay) {
  if (records()) {
    recorder_.emplace(std::move(replay));
  }
  if (options_.time_travel) {
    history_.emplace(machine_);
  }
}

void Session::add_jump(Replay replay) {
  if (recorder_) {
    recorder_->add_load(std::move(replay));
  }
  if (history_) {
    history_->add_jump(machine_);
  }
}

// A restart needs no state to lead to it, and a replay without one still plays when the cart has been changed.
void Session::add_restart() {
  if (!recorder_ || recorder_->replay().state) {
    add_jump(replay_from_power_on());
    return;
  }
  const bool says_save = save_in_doubt_ && !loaded_.cart->program.save_variables.empty();
  recorder_->add_restart(says_save ? std::optional(save_) : std::nullopt);
  if (history_) {
    history_->add_jump(machine_);
  }
}

// A frame that tells the cart of a reload cannot be run again, so time begins after it.
void Session::add_frame(const Input& input) {
  if (reload_ != Reload::none) {
    begin_timeline(replay_from_here());
    return;
  }
  if (history_) {
    history_->add_frame(machine_, output_);
  }
  if (recorder_) {
    recorder_->add_frame(input);
    if (!options_.record && recorder_->replay().stretches.size() >= max_kept_stretches &&
        machine_.status == Machine::Status::running) {
      recorder_.emplace(replay_from_here());
    }
  }
}

}  // namespace mote
