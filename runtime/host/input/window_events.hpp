// Tells the front panel what SDL's keyboard, pointer and window events mean.
#pragma once

#include <SDL_events.h>

#include "host/input/front_panel.hpp"
#include "host/window/window.hpp"

namespace mote {

// Ignores events of other kinds.
void route_window_event(const SDL_Event& event, const Window& window, FrontPanel& panel);

// Downwards, by the wheel or by Page Up and Page Down; 0 for any other event.
int notches_scrolled(const SDL_Event& event);

}  // namespace mote
