#include "desktop/window_events.hpp"

#include <thread>

namespace mote {
namespace {

void route_key_down(const SDL_KeyboardEvent& event, FrontPanel& panel) {
  const Control control = key(event.keysym.scancode);
  const bool with_alt = (event.keysym.mod & KMOD_ALT) != 0;
  const bool switches_windows = with_alt && control == key(SDL_SCANCODE_TAB);
  if (event.repeat != 0) {
    panel.repeat(control);
  } else if (with_alt && is_enter(control)) {
    panel.press(full_screen_key);
    panel.release(full_screen_key);
  } else if (!switches_windows && event.keysym.scancode != SDL_SCANCODE_UNKNOWN) {
    panel.press(control);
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

void route_window_event(const SDL_Event& event, Window& window, FrontPanel& panel) {
  switch (event.type) {
    case SDL_KEYDOWN: route_key_down(event.key, panel); break;
    case SDL_KEYUP: panel.release(key(event.key.keysym.scancode)); break;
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
  return event.type == SDL_KEYDOWN && event.key.repeat == 0 && key(event.key.keysym.scancode) == control;
}

bool needs_new_picture(const SDL_Event& event) {
  return event.type == SDL_WINDOWEVENT || event.type == SDL_RENDER_DEVICE_RESET;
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
