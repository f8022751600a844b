// How a tool such as the debugger holds up a run between two frames, while the host keeps its window alive.
#pragma once

#include <functional>

#include "core/machine.hpp"

namespace mote {

// Shows that machine's picture, and deals with the window's events. False when the player has quit.
using KeepAlive = std::function<bool(const Machine& shown)>;

// The host calls it after each frame, and often while it plays none. It returns when the run may go on.
using Supervisor = std::function<void(const KeepAlive& keep_alive)>;

}  // namespace mote
