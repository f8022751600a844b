// Keeps the chatter of ALSA, JACK and PortAudio off standard error. Redirecting the descriptor would lose whatever the
// rest of the program says meanwhile, so the chatter is told by the thread that it comes from.
#pragma once

#include <functional>
#include <thread>

namespace mote {

// Runs `work` on a new thread. What that thread, and any that it starts, prints to `stderr` is dropped.
std::thread start_quiet_thread(std::function<void()> work);

}  // namespace mote
