// Waits for SDL's keyboard, pointer and window events, and says what they mean.
#pragma once

#include <SDL_events.h>

#include <chrono>

#include "desktop/window/window.hpp"
#include "player/player.hpp"

namespace mote {

// Returns when there is an event, or after `patience`. Where SDL could only poll, it sleeps for `nap` instead.
void wait_for_window_event(std::chrono::milliseconds patience, std::chrono::milliseconds nap);

void read_keyboard_layout(Labels& labels);

// Ignores events of other kinds.
void route_window_event(const SDL_Event& event, Window& window, Player& player);

// Every event must come here once, since the text of a drop is ours to free.
std::optional<std::string> take_dropped_file(const SDL_Event& event);

bool is_press_of(Control control, const SDL_Event& event);

// Downwards, by the wheel or by Page Up and Page Down; 0 for any other event.
int notches_scrolled(const SDL_Event& event);

}  // namespace mote
