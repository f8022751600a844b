#include "player/time/history.hpp"

#include <algorithm>

#include "player/time/byte_delta.hpp"

namespace mote {
namespace {

// A chain ends when it has this share of the capacity or the reach. It is what one recall reads, and what is dropped at
// a time.
constexpr size_t chains_in_history = 12;

}  // namespace

History::History(const Machine& start, size_t capacity, uint64_t reach) : capacity_(capacity), reach_(reach) {
  add_keyframe(0, start, {});
}

void History::add_frame(const Machine& machine, const Output& output) {
  steps_.push_back({machine.input, static_cast<uint32_t>(std::min(output.cycles, cycle_limit))});
  cycles_unkeyed_ += steps_.back().cycles;
  if (cycles_unkeyed_ >= keyframe_cycles || newest() - keyframes_.back().moment >= keyframe_frames) {
    add_keyframe(newest(), machine, output.samples);
  }
}

void History::add_jump(const Machine& machine) {
  steps_.emplace_back();
  add_keyframe(newest(), machine, {});
}

Samples History::recall(const VerifiedCart& cart, uint64_t moment, Machine& machine) const {
  const size_t keyframe = keyframe_for(moment);
  rebuild(keyframe, machine.ram, machine.map.cells);
  return run_from(cart, keyframes_[keyframe], moment, machine);
}

Samples History::go_back(const VerifiedCart& cart, uint64_t moment, Machine& machine) {
  steps_.resize(moment - oldest());
  if (keyframes_.back().moment > moment) {
    for (; keyframes_.back().moment > moment; keyframes_.pop_back()) {
      keyframes_size_ -= keyframes_.back().size();
    }
    rebuild(keyframes_.size() - 1, reference_.ram, reference_.cells);
  }
  cycles_unkeyed_ = 0;
  for (uint64_t after = keyframes_.back().moment + 1; after <= moment; ++after) {
    cycles_unkeyed_ += cycles_before(after);
  }
  machine.ram = reference_.ram;
  machine.map.cells = reference_.cells;
  return run_from(cart, keyframes_.back(), moment, machine);
}

History History::excerpt(uint64_t steps) const {
  const size_t first = chain_start(keyframe_for(newest() - std::min<uint64_t>(steps, steps_.size())));
  History part;
  part.keyframes_.assign(keyframes_.begin() + static_cast<ptrdiff_t>(first), keyframes_.end());
  part.steps_.assign(steps_.begin() + static_cast<ptrdiff_t>(part.oldest() - oldest()), steps_.end());
  part.reference_ = reference_;
  return part;
}

void History::replay(const VerifiedCart& cart, uint64_t from, const std::function<void(const Machine&)>& visit) const {
  Machine machine;
  for (uint64_t moment = from; moment <= newest(); ++moment) {
    // Only a keyframe can tell what a jump led to.
    if (moment == from || keyframes_[keyframe_for(moment)].moment == moment) {
      recall(cart, moment, machine);
    } else {
      run_frame(cart, machine, steps_[moment - oldest() - 1].input);
    }
    visit(machine);
  }
}

void History::add_keyframe(uint64_t moment, const Machine& machine, const Samples& sound) {
  Keyframe keyframe{.moment = moment, .sound = sound};
  if (!keyframes_.empty()) {
    keyframe.chain_before = keyframes_.back().chain_before + keyframes_.back().size();
  }
  if (keyframes_.empty() || keyframe.chain_before >= capacity_ / chains_in_history ||
      moment - keyframes_[chain_start(keyframes_.size() - 1)].moment >= reach_ / chains_in_history ||
      machine.map.cells.size() != reference_.cells.size()) {
    keyframe.chain_before = 0;
    reference_.ram.assign(machine.ram.size(), 0);
    reference_.cells.assign(machine.map.cells.size(), 0);
  }
  const auto take_apart = [&](const Bytes& ram, const Map& map, const auto&... rest) {
    keyframe.delta = {catch_up(reference_.ram, ram), catch_up(reference_.cells, map.cells)};
    ArchiveWriter writer;
    writer(map.width, map.height, rest...);
    keyframe.rest = writer.take();
    keyframe.rest.shrink_to_fit();
  };
  Machine::transfer(take_apart, machine);
  keyframes_size_ += keyframe.size();
  keyframes_.push_back(std::move(keyframe));
  cycles_unkeyed_ = 0;
  drop_old_chains();
}

// It leaves room for the steps up to the next keyframe.
void History::drop_old_chains() {
  while (true) {
    const auto next_chain = std::find_if(keyframes_.begin() + 1, keyframes_.end(),
                                         [](const Keyframe& keyframe) { return keyframe.chain_before == 0; });
    const bool fits = size() + keyframe_frames * sizeof(Step) <= capacity_;
    if (next_chain == keyframes_.end() || (fits && newest() - next_chain->moment < reach_)) {
      return;
    }
    keyframes_size_ -= (next_chain - 1)->chain_before + (next_chain - 1)->size();
    steps_.erase(steps_.begin(), steps_.begin() + static_cast<ptrdiff_t>(next_chain->moment - oldest()));
    keyframes_.erase(keyframes_.begin(), next_chain);
  }
}

size_t History::keyframe_for(uint64_t moment) const {
  const auto after = std::partition_point(keyframes_.begin(), keyframes_.end(),
                                          [&](const Keyframe& keyframe) { return keyframe.moment <= moment; });
  return after - keyframes_.begin() - 1;
}

size_t History::chain_start(size_t keyframe) const {
  while (keyframes_[keyframe].chain_before != 0) {
    --keyframe;
  }
  return keyframe;
}

void History::rebuild(size_t keyframe, Bytes& ram, Bytes& cells) const {
  Map shape;
  ArchiveReader(keyframes_[keyframe].rest)(shape.width, shape.height);
  ram.assign(reference_.ram.size(), 0);
  cells.assign(shape.width * shape.height, 0);
  for (size_t index = chain_start(keyframe); index <= keyframe; ++index) {
    apply_delta(keyframes_[index].delta.ram, ram);
    apply_delta(keyframes_[index].delta.cells, cells);
  }
}

// `machine` already has the keyframe's bulk.
Samples History::run_from(const VerifiedCart& cart, const Keyframe& keyframe, uint64_t moment, Machine& machine) const {
  const auto put_together = [&](Bytes& /*ram*/, Map& map, auto&&... rest) {
    ArchiveReader(keyframe.rest).read_whole(map.width, map.height, rest...);
  };
  Machine::transfer(put_together, machine);
  Samples sound = keyframe.sound;
  for (uint64_t step = keyframe.moment; step < moment; ++step) {
    sound = run_frame(cart, machine, steps_[step - oldest()].input).samples;
  }
  return sound;
}

}  // namespace mote
