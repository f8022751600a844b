// Tells the front panel what SDL's keyboard, pointer and window events mean.
#pragma once

#include <SDL_events.h>

#include "host/front_panel.hpp"
#include "host/window.hpp"

namespace mote {

// Ignores events of other kinds.
void route_window_event(const SDL_Event& event, const Window& window, FrontPanel& panel);

}  // namespace mote
