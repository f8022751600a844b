#include "libretro/controls.hpp"

#include <algorithm>

#include "core/video_memory.hpp"

namespace mote::libretro {
namespace {

constexpr size_t max_typed = 256;
constexpr int stick_threshold = 0x4000;

struct PadBinding {
  unsigned id;
  Button button;
  const char* description;
};

// By place, as on the desktop: A is the bottom button, which the RetroPad calls B.
constexpr auto pad_bindings = std::to_array<PadBinding>({
    {RETRO_DEVICE_ID_JOYPAD_UP, Button::up, "Up"},
    {RETRO_DEVICE_ID_JOYPAD_DOWN, Button::down, "Down"},
    {RETRO_DEVICE_ID_JOYPAD_LEFT, Button::left, "Left"},
    {RETRO_DEVICE_ID_JOYPAD_RIGHT, Button::right, "Right"},
    {RETRO_DEVICE_ID_JOYPAD_B, Button::a, "A"},
    {RETRO_DEVICE_ID_JOYPAD_A, Button::b, "B"},
    {RETRO_DEVICE_ID_JOYPAD_Y, Button::x, "X"},
    {RETRO_DEVICE_ID_JOYPAD_X, Button::y, "Y"},
    {RETRO_DEVICE_ID_JOYPAD_R2, Button::a, "A"},
    {RETRO_DEVICE_ID_JOYPAD_L2, Button::b, "B"},
    {RETRO_DEVICE_ID_JOYPAD_L, Button::x, "X"},
    {RETRO_DEVICE_ID_JOYPAD_R, Button::y, "Y"},
    {RETRO_DEVICE_ID_JOYPAD_START, Button::start, "Start"},
    {RETRO_DEVICE_ID_JOYPAD_SELECT, Button::select, "Select"},
});

uint16_t read_stick(retro_input_state_t state, unsigned axis, Button less, Button more) {
  const int tilt = state(0, RETRO_DEVICE_ANALOG, RETRO_DEVICE_INDEX_ANALOG_LEFT, axis);
  return (tilt <= -stick_threshold ? bit(less) : 0) | (tilt >= stick_threshold ? bit(more) : 0);
}

// The picture runs from -0x7FFF to 0x7FFF, and -0x8000 is off it.
int16_t pixel_at(int coordinate) {
  const int place = coordinate + 0x7FFF;
  return static_cast<int16_t>(place < 0 ? -1 : place * screen_size / 0xFFFF);
}

}  // namespace

const retro_input_descriptor* Controls::descriptors() {
  static constexpr auto list = [] {
    std::array<retro_input_descriptor, pad_bindings.size() + 1> result{};
    std::transform(pad_bindings.begin(), pad_bindings.end(), result.begin(), [](const PadBinding& binding) {
      return retro_input_descriptor{0, RETRO_DEVICE_JOYPAD, 0, binding.id, binding.description};
    });
    return result;
  }();
  return list.data();
}

void Controls::press_key(unsigned key, uint32_t character) {
  if (typed_.size() == max_typed) {
    return;
  }
  if (key == RETROK_BACKSPACE) {
    typed_ += '\b';
  } else if (key == RETROK_RETURN || key == RETROK_KP_ENTER) {
    typed_ += '\n';
  } else if (character >= ' ' && character <= '~') {
    typed_ += static_cast<char>(character);
  }
}

Input Controls::next_frame(retro_input_state_t state, const Input& last) {
  const int x = state(0, RETRO_DEVICE_POINTER, 0, RETRO_DEVICE_ID_POINTER_X);
  const int y = state(0, RETRO_DEVICE_POINTER, 0, RETRO_DEVICE_ID_POINTER_Y);
  const bool is_pressed = state(0, RETRO_DEVICE_POINTER, 0, RETRO_DEVICE_ID_POINTER_PRESSED) != 0;
  // A mouse always has a place. A screen that is not touched has none, and reads as zeros.
  const bool has_place = is_pressed || x != 0 || y != 0;
  Input input{.pointer_x = has_place ? pixel_at(x) : last.pointer_x,
              .pointer_y = has_place ? pixel_at(y) : last.pointer_y,
              .typed = static_cast<uint8_t>(typed_.empty() ? 0 : typed_.front())};
  typed_.erase(0, 1);
  for (const PadBinding& binding : pad_bindings) {
    input.buttons |= state(0, RETRO_DEVICE_JOYPAD, 0, binding.id) != 0 ? bit(binding.button) : 0;
  }
  input.buttons |= read_stick(state, RETRO_DEVICE_ID_ANALOG_X, Button::left, Button::right);
  input.buttons |= read_stick(state, RETRO_DEVICE_ID_ANALOG_Y, Button::up, Button::down);
  input.pointer_buttons |= is_pressed ? 1 : 0;
  input.pointer_buttons |= state(0, RETRO_DEVICE_MOUSE, 0, RETRO_DEVICE_ID_MOUSE_RIGHT) != 0 ? 2 : 0;
  return input;
}

}  // namespace mote::libretro
