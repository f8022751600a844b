// Plays a cart on the desktop: in a window, with sound, keyboard, pads and the system menu.
#pragma once

#include "tools/debug/supervisor.hpp"

namespace mote {

class CartSlot;

// Returns when the player quits or the session ends. Throws a Refusal when there is no display.
void play_on_desktop(CartSlot& slot, Supervisor supervisor = {});

}  // namespace mote
