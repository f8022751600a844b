#include "web/module/player.hpp"

#include <algorithm>

namespace mote {

Player::Player(VerifiedCart cart)
    : cart_(std::move(cart)),
      controls_(std::count(cart_->program.system_calls.begin(), cart_->program.system_calls.end(), "typed") > 0) {}

void Player::restart(uint64_t seed) {
  machine_ = power_on(cart_, seed, save_);
  history_.emplace(machine_);
}

int Player::take_due_frames(Instant refresh) {
  // A page is not asked for frames while it is paused or hidden, and owes none afterwards.
  if (refresh - std::exchange(last_refresh_, refresh) > (Pacer::max_catch_up - 1) * frame_period) {
    pacer_.start(refresh);
  }
  pacer_.picture_shown(refresh);
  // Looking ahead keeps a display's jitter from moving a frame to the next refresh.
  return pacer_.take_due_frames(refresh + frame_period / 3);
}

void Player::tick() {
  const Input input = controls_.input().next_frame(controls_.rewinding() ? Input{} : machine_.input);
  if (controls_.rewinding()) {
    rewind();
    return;
  }
  ticks_rewound_ = 0;
  if (machine_.status == Machine::Status::running) {
    play(input);
  }
}

std::string Player::describe_fault() const {
  constexpr size_t max_calls = 8;
  const Program& program = cart_->program;
  std::string report = machine_.fault.message;
  size_t calls = 0;
  for (const uint32_t instruction : machine_.fault.stack) {
    if (const Origin& origin = program.origins[instruction]; origin.line != 0 && ++calls <= max_calls) {
      report += "\n  in " + program.function_at(instruction).name + " at " + program.files[origin.file] + ":" +
                std::to_string(origin.line);
    }
  }
  return report;
}

void Player::play(const Input& input) {
  const Output output = run_frame(cart_, machine_, input);
  history_->add_frame(machine_, output);
  sound_.push(output.samples);
  if (output.commit) {
    save_ = merge_saves(save_, *output.commit);
    save_changed_ = true;
  }
}

// It stops short of the oldest moment, which may be the blank one before the first frame.
void Player::rewind() {
  const uint64_t kept = history_->newest() - history_->oldest();
  if (kept > 1) {
    const uint64_t frames = std::min(rewind_speed(++ticks_rewound_), kept - 1);
    sound_.push(tape_.backwards(history_->go_back(cart_, history_->newest() - frames, machine_)));
  }
}

}  // namespace mote
