#include "player/time/timeline.hpp"

#include <utility>

#include "core/snapshot.hpp"
#include "formats/stored/replay_text.hpp"

namespace mote {
namespace {

// A recording that nobody asked for starts again from a state at this length, and a state leaves out a longer one.
constexpr size_t max_kept_stretches = 100'000;

}  // namespace

void Timeline::begin_at_power_on(const Cart& cart, const Machine& machine, const SaveData& save) {
  begin(machine, replay_from_power_on(cart, save));
}

void Timeline::begin_at(const Cart& cart, const Machine& machine, std::optional<Replay> replay) {
  begin(machine, adopt(cart, machine, std::move(replay)));
}

void Timeline::add_frame(const Cart& cart, const Machine& machine, const Output& output) {
  if (history_) {
    history_->add_frame(machine, output);
  }
  if (recorder_) {
    recorder_->add_frame(machine.input);
    if (!options_.record && recording()->stretches.size() >= max_kept_stretches &&
        machine.status == Machine::Status::running) {
      recorder_.emplace(replay_from_state(cart, machine));
    }
  }
}

// A restart needs no state to lead to it, and a replay without one still plays when the cart has been changed.
void Timeline::add_restart(const Cart& cart, const Machine& machine, const SaveData& save) {
  if (recorder_ && recording()->state) {
    recorder_->add_load(replay_from_power_on(cart, save));
  } else if (recorder_) {
    const bool says_save = save_in_doubt_ && !cart.program.save_variables.empty();
    recorder_->add_restart(says_save ? std::optional(save) : std::nullopt);
  }
  if (history_) {
    history_->add_jump(machine);
  }
}

void Timeline::add_load(const Cart& cart, const Machine& machine, std::optional<Replay> replay) {
  Replay leading_here = adopt(cart, machine, std::move(replay));
  if (recorder_) {
    recorder_->add_load(std::move(leading_here));
  }
  if (history_) {
    history_->add_jump(machine);
  }
}

Timeline::Rewound Timeline::rewind(const VerifiedCart& cart, uint64_t frames, Machine& machine) {
  const uint64_t from = history_->newest();
  const uint64_t first = history_->oldest() + 1;
  uint64_t moment = from - std::min(frames, from - first);
  Samples sound = history_->go_back(cart, moment, machine);
  // Next to a restart lie a machine that has drawn nothing, and perhaps one that has faulted.
  while (moment > first && (machine.frame == 0 || machine.status != Machine::Status::running)) {
    sound = history_->go_back(cart, --moment, machine);
  }
  if (!recorder_->take_back(from - moment)) {
    recorder_.emplace(replay_from_state(*cart, machine));
  }
  options_.seed = recording()->seed.value_or(options_.seed);
  return {from - moment, sound};
}

std::string Timeline::recording_for_state() const {
  if (!recorder_ || recording()->state || recording()->stretches.size() > max_kept_stretches) {
    return {};
  }
  std::string text = format_replay(*recording());
  return within_replay_limits(*recording(), text) ? text : "";
}

// These two go through the whole cart, which a run that keeps no recording is spared.
Replay Timeline::replay_from_power_on(const Cart& cart, const SaveData& save) const {
  if (!records()) {
    return {};
  }
  return {.cart_hash = replay_cart_hash(cart),
          .map_hash = replay_map_hash(cart),
          .seed = options_.seed,
          .save = save,
          .parameters = options_.parameters};
}

Replay Timeline::replay_from_state(const Cart& cart, const Machine& machine) const {
  if (!records()) {
    return {};
  }
  return {.seed = options_.seed,
          .parameters = options_.parameters,
          .state = SavedState{to_bytes(cart), take_snapshot(machine)}};
}

// A replay with other parameters would not lead here again after a restart.
Replay Timeline::adopt(const Cart& cart, const Machine& machine, std::optional<Replay> replay) {
  if (!replay || replay->parameters != options_.parameters) {
    return replay_from_state(cart, machine);
  }
  options_.seed = replay->seed.value_or(options_.seed);
  return std::move(*replay);
}

void Timeline::begin(const Machine& machine, Replay replay) {
  if (records()) {
    recorder_.emplace(std::move(replay));
  }
  if (options_.time_travel) {
    history_.emplace(machine);
  }
}

}  // namespace mote
