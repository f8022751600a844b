#include "player/input/input_state.hpp"

#include <algorithm>
#include <functional>

namespace mote {

void InputState::Latch::set(bool down) {
  // A double tap survives a stall, but a long one does not end in a burst of stale presses.
  constexpr int max_unseen = 2;
  if (down && !down_) {
    unseen_presses_ = std::min(unseen_presses_ + 1, max_unseen);
  }
  down_ = down;
}

bool InputState::Latch::sample(bool seen_down) {
  if (unseen_presses_ == 0) {
    return down_;
  }
  unseen_presses_ -= seen_down ? 0 : 1;
  return !seen_down;
}

void InputState::press(Control control, Button button) {
  holds_.push_back({control, button});
  update_buttons();
}

void InputState::release(Control control) {
  std::erase_if(holds_, [&](const Hold& hold) { return hold.control == control; });
  update_buttons();
}

void InputState::update_buttons() {
  for (size_t index = 0; index < buttons_.size(); ++index) {
    const auto presses_it = [&](const Hold& hold) { return hold.button == static_cast<Button>(index); };
    buttons_[index].set(std::any_of(holds_.begin(), holds_.end(), presses_it));
  }
}

void InputState::point(Point pixel) {
  pointer_ = {std::clamp(pixel.x, INT16_MIN, INT16_MAX), std::clamp(pixel.y, INT16_MIN, INT16_MAX)};
}

void InputState::type(std::string_view text) {
  for (const char character : text) {
    const bool known = (character >= ' ' && character <= '~') || character == '\b' || character == '\n';
    if (known && typed_.size() < max_typed) {
      typed_ += character;
    }
  }
}

void InputState::forget_taps() {
  std::for_each(buttons_.begin(), buttons_.end(), std::mem_fn(&Latch::forget_taps));
  std::for_each(pointer_buttons_.begin(), pointer_buttons_.end(), std::mem_fn(&Latch::forget_taps));
}

void InputState::release_all() {
  holds_.clear();
  buttons_ = {};
  pointer_buttons_ = {};
  typed_.clear();
}

Input InputState::next_frame(const Input& last) {
  const auto sample = [](auto& latches, unsigned seen) {
    unsigned bits = 0;
    for (size_t index = 0; index < latches.size(); ++index) {
      bits |= latches[index].sample((seen >> index & 1) != 0) ? 1U << index : 0;
    }
    return bits;
  };
  const Input input{.buttons = static_cast<uint16_t>(sample(buttons_, last.buttons)),
                    .pointer_x = static_cast<int16_t>(pointer_.x),
                    .pointer_y = static_cast<int16_t>(pointer_.y),
                    .pointer_buttons = static_cast<uint8_t>(sample(pointer_buttons_, last.pointer_buttons)),
                    .typed = static_cast<uint8_t>(typed_.empty() ? 0 : typed_.front())};
  typed_.erase(0, 1);
  return input;
}

}  // namespace mote
