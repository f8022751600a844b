// A thing that the player can press: a key, known by its place on the keyboard, or a part of a pad.
#pragma once

#include <SDL_scancode.h>

#include <cstdint>
#include <optional>
#include <string>

namespace mote {

// Face buttons go by place too: `a` is the bottom one. The order is SDL's, as far as `touchpad`.
// clang-format off
enum class PadPart : uint8_t {
  a, b, x, y, back, guide, start, left_stick, right_stick, left_shoulder, right_shoulder, up, down, left, right,
  extra, paddle_1, paddle_2, paddle_3, paddle_4, touchpad,
  left_trigger, right_trigger, stick_up, stick_down, stick_left, stick_right, right_stick_left, right_stick_right,
  count
};
// clang-format on

struct Control {
  enum class Kind : uint8_t { key, pad };

  Kind kind = Kind::key;
  int code = 0;

  bool operator==(const Control&) const = default;
};

constexpr Control key(SDL_Scancode code) { return {Control::Kind::key, code}; }
constexpr Control pad(PadPart part) { return {Control::Kind::pad, static_cast<int>(part)}; }

inline constexpr Control menu_key = key(SDL_SCANCODE_ESCAPE);
inline constexpr Control full_screen_key = key(SDL_SCANCODE_F11);
inline constexpr Control restart_key = key(SDL_SCANCODE_F5);  // while a cart is watched
inline constexpr Control menu_pad_part = pad(PadPart::guide);

constexpr bool is_enter(Control control) {
  return control == key(SDL_SCANCODE_RETURN) || control == key(SDL_SCANCODE_KP_ENTER);
}

// Whether it is a key that gives a character, or Backspace.
constexpr bool types_text(Control control) {
  const auto among = [&](int first, int last) { return control.code >= first && control.code <= last; };
  return control.kind == Control::Kind::key &&
         (among(SDL_SCANCODE_A, SDL_SCANCODE_SLASH) || among(SDL_SCANCODE_KP_DIVIDE, SDL_SCANCODE_NONUSBACKSLASH));
}

// Whether the console keeps it for itself, so that no binding can take it.
constexpr bool reserved(Control control) {
  return control == menu_key || control == full_screen_key || control == menu_pad_part;
}

// The name in the settings file. A key is named for what stands in its place on a US keyboard.
std::string control_name(Control control);

// The way back, in any letter case.
std::optional<Control> find_control(Control::Kind kind, const std::string& name);

// A short name for the screen. A key is called what the player's own layout calls it.
std::string control_label(Control control);

}  // namespace mote
