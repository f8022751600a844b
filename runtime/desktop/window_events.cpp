#include "desktop/window_events.hpp"

#include <thread>

namespace mote {
namespace {

static_assert(static_cast<int>(Key::end) == SDL_NUM_SCANCODES);

// Windows reports AltGr as the right Alt with the left Ctrl.
KeyPress read_key_press(const SDL_KeyboardEvent& event) {
  const auto holds = [&](int keys) { return (event.keysym.mod & keys) != 0; };
  const auto pressed = static_cast<Key>(event.keysym.scancode);
  return {.key = pressed,
          .repeat = event.repeat != 0,
          .ctrl = holds(KMOD_CTRL) && !holds(KMOD_RALT),
          .alt = holds(is_enter(key(pressed)) ? KMOD_ALT : KMOD_LALT),
          .gui = holds(KMOD_GUI)};
}

// The letter counts where the layout has it, and otherwise the place.
void route_key_down(const SDL_KeyboardEvent& event, Player& player) {
  const KeyPress pressed = read_key_press(event);
  player.panel().press_key(pressed);
  const auto is_command = [&](SDL_Keycode letter, Key place) {
    return (pressed.ctrl || pressed.gui) && !pressed.repeat &&
           (event.keysym.sym == letter || (event.keysym.sym > '~' && pressed.key == place));
  };
  if (is_command(SDLK_v, Key::v)) {
    const std::unique_ptr<char, void (*)(void*)> text(SDL_GetClipboardText(), SDL_free);
    player.panel().enter_text(text.get());
  } else if (const std::string text = is_command(SDLK_c, Key::c) ? player.copy_text() : ""; !text.empty()) {
    SDL_SetClipboardText(text.c_str());
  }
}

void route_click(const SDL_MouseButtonEvent& event, const Window& window, FrontPanel& panel) {
  if (event.button == SDL_BUTTON_LEFT || event.button == SDL_BUTTON_RIGHT) {
    panel.click(window.viewport().screen_pixel({event.x, event.y}), event.button == SDL_BUTTON_LEFT ? 0 : 1,
                event.state == SDL_PRESSED);
  }
}

// A window that never gets the keyboard, as on a bare X server, plays all the same: only losing it pauses.
void route_window_change(const SDL_WindowEvent& event, FrontPanel& panel) {
  switch (event.event) {
    case SDL_WINDOWEVENT_FOCUS_LOST:
    case SDL_WINDOWEVENT_MINIMIZED: panel.set_attended(false); break;
    case SDL_WINDOWEVENT_FOCUS_GAINED: panel.set_attended(true); break;
    case SDL_WINDOWEVENT_RESTORED: panel.set_attended(panel.attended() || SDL_GetKeyboardFocus() != nullptr); break;
    default: break;
  }
}

}  // namespace

// With any other driver SDL looks for events a thousand times a second while it waits.
void wait_for_window_event(std::chrono::milliseconds patience, std::chrono::milliseconds nap) {
  const std::string_view driver = SDL_GetCurrentVideoDriver();
  if (driver == "x11" || driver == "wayland" || driver == "windows" || driver == "cocoa") {
    SDL_WaitEventTimeout(nullptr, static_cast<int>(patience.count()));
  } else {
    std::this_thread::sleep_for(nap);
  }
}

void read_keyboard_layout(Labels& labels) {
  labels.forget_keys();
  for (int code = 0; code < SDL_NUM_SCANCODES; ++code) {
    labels.learn_key(static_cast<Key>(code), SDL_GetKeyFromScancode(static_cast<SDL_Scancode>(code)));
  }
}

void route_window_event(const SDL_Event& event, Window& window, Player& player) {
  FrontPanel& panel = player.panel();
  switch (event.type) {
    case SDL_KEYDOWN: route_key_down(event.key, player); break;
    case SDL_KEYUP: panel.release(key(static_cast<Key>(event.key.keysym.scancode))); break;
    case SDL_KEYMAPCHANGED: read_keyboard_layout(panel.labels()); break;
    case SDL_TEXTINPUT: panel.type(static_cast<const char*>(event.text.text)); break;
    case SDL_MOUSEMOTION: panel.point(window.viewport().screen_pixel({event.motion.x, event.motion.y})); break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP: route_click(event.button, window, panel); break;
    case SDL_WINDOWEVENT: route_window_change(event.window, panel); break;
    case SDL_RENDER_DEVICE_RESET: window.renew_texture(); break;
    default: break;
  }
}

std::optional<std::string> take_dropped_file(const SDL_Event& event) {
  if (event.type != SDL_DROPFILE && event.type != SDL_DROPTEXT) {
    return std::nullopt;
  }
  const std::unique_ptr<char, void (*)(void*)> text(event.drop.file, SDL_free);
  return event.type == SDL_DROPFILE && text ? std::optional<std::string>(text.get()) : std::nullopt;
}

bool is_press_of(Control control, const SDL_Event& event) {
  return event.type == SDL_KEYDOWN && event.key.repeat == 0 &&
         key(static_cast<Key>(event.key.keysym.scancode)) == control;
}

int notches_scrolled(const SDL_Event& event) {
  constexpr int page = 4;
  const SDL_Scancode pressed = event.type == SDL_KEYDOWN ? event.key.keysym.scancode : SDL_SCANCODE_UNKNOWN;
  if (pressed == SDL_SCANCODE_PAGEUP || pressed == SDL_SCANCODE_PAGEDOWN) {
    return pressed == SDL_SCANCODE_PAGEUP ? -page : page;
  }
  return event.type == SDL_MOUSEWHEEL ? -event.wheel.y : 0;
}

}  // namespace mote
