#include "libretro/controls.hpp"

namespace mote::libretro {
namespace {

// By place: the bottom button, which the RetroPad calls B, is a pad's A. No Guide reaches a core, so L3 stands in.
constexpr auto retropad_parts = std::to_array<std::pair<unsigned, PadPart>>({
    {RETRO_DEVICE_ID_JOYPAD_UP, PadPart::up},
    {RETRO_DEVICE_ID_JOYPAD_DOWN, PadPart::down},
    {RETRO_DEVICE_ID_JOYPAD_LEFT, PadPart::left},
    {RETRO_DEVICE_ID_JOYPAD_RIGHT, PadPart::right},
    {RETRO_DEVICE_ID_JOYPAD_B, PadPart::a},
    {RETRO_DEVICE_ID_JOYPAD_A, PadPart::b},
    {RETRO_DEVICE_ID_JOYPAD_Y, PadPart::x},
    {RETRO_DEVICE_ID_JOYPAD_X, PadPart::y},
    {RETRO_DEVICE_ID_JOYPAD_R2, PadPart::right_trigger},
    {RETRO_DEVICE_ID_JOYPAD_L2, PadPart::left_trigger},
    {RETRO_DEVICE_ID_JOYPAD_L, PadPart::left_shoulder},
    {RETRO_DEVICE_ID_JOYPAD_R, PadPart::right_shoulder},
    {RETRO_DEVICE_ID_JOYPAD_START, PadPart::start},
    {RETRO_DEVICE_ID_JOYPAD_SELECT, PadPart::back},
    {RETRO_DEVICE_ID_JOYPAD_L3, PadPart::guide},
});

// The picture runs from -0x7FFF to 0x7FFF, and -0x8000 is off it.
int pixel_at(int coordinate) {
  const int place = coordinate + 0x7FFF;
  return place < 0 ? -1 : place * screen_size / 0xFFFF;
}

void read_pad(retro_input_state_t state, PadGroup& pads) {
  PadState& retropad = pads.pad(0, PadMake::retropad);
  for (const auto& [id, part] : retropad_parts) {
    retropad.set(part, state(0, RETRO_DEVICE_JOYPAD, 0, id) != 0);
  }
  const auto tilt = [&](unsigned axis) {
    return static_cast<float>(state(0, RETRO_DEVICE_ANALOG, RETRO_DEVICE_INDEX_ANALOG_LEFT, axis)) / INT16_MAX;
  };
  retropad.move(PadState::Axis::stick_x, tilt(RETRO_DEVICE_ID_ANALOG_X));
  retropad.move(PadState::Axis::stick_y, tilt(RETRO_DEVICE_ID_ANALOG_Y));
  pads.report();
}

}  // namespace

const retro_input_descriptor* input_descriptors() {
  static const auto list = [] {
    const Bindings bindings = Bindings::defaults(Control::Kind::pad);
    std::array<retro_input_descriptor, retropad_parts.size() + 1> result{};
    std::transform(retropad_parts.begin(), retropad_parts.end(), result.begin(), [&](const auto& row) {
      constexpr std::array names{"Up", "Down", "Left", "Right", "A", "B", "X", "Y", "Start", "Select"};
      const std::optional<Bindings::Place> place = bindings.find(pad(row.second));
      return retro_input_descriptor{0, RETRO_DEVICE_JOYPAD, 0, row.first,
                                    place ? names.at(place->action.index) : "Mote's menu"};
    });
    return result;
  }();
  return list.data();
}

void type_key(unsigned key, uint32_t character, Player& player) {
  const bool is_enter = key == RETROK_RETURN || key == RETROK_KP_ENTER;
  const uint32_t typed = key == RETROK_BACKSPACE ? '\b' : is_enter ? '\n' : character;
  if (typed <= '~') {
    player.panel().enter_text(std::string{static_cast<char>(typed)});
  }
}

void read_controls(retro_input_state_t state, const Input& last, Player& player) {
  read_pad(state, player.pads());
  player.take_requests();
  const int x = state(0, RETRO_DEVICE_POINTER, 0, RETRO_DEVICE_ID_POINTER_X);
  const int y = state(0, RETRO_DEVICE_POINTER, 0, RETRO_DEVICE_ID_POINTER_Y);
  const bool is_pressed = state(0, RETRO_DEVICE_POINTER, 0, RETRO_DEVICE_ID_POINTER_PRESSED) != 0;
  const bool right_is_pressed = state(0, RETRO_DEVICE_MOUSE, 0, RETRO_DEVICE_ID_MOUSE_RIGHT) != 0;
  // A mouse always has a place. A screen that is not touched has none, and reads as zeros.
  const bool has_place = is_pressed || x != 0 || y != 0;
  const Point place = has_place ? Point{pixel_at(x), pixel_at(y)} : Point{last.pointer_x, last.pointer_y};
  player.panel().set_pointer(place, {is_pressed, right_is_pressed});
  player.take_requests();
  // Run-ahead and netplay play frames again, and each must depend on nothing but its state and what is down.
  player.panel().forget_taps();
}

}  // namespace mote::libretro
