// Plays a cart on the desktop: in a window, with sound, keyboard, pads and the system menu.
#pragma once

#include "studio/supervisor.hpp"

namespace mote {

class CartSlot;

// Returns when the player quits or the session ends. The result is the exit status: 1 if the cart faulted on the way,
// otherwise 0. Throws `Refusal` when there is no display.
int play_on_desktop(CartSlot& slot, Supervisor supervisor = {});

}  // namespace mote
