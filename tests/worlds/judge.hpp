// Decides whether a small world is sound by trying every order of play. It is slow and plain, and shares nothing with
// the cart's check.
#pragma once

#include "worlds/drawing.hpp"

namespace mote {

enum class Verdict { sound, malformed, unwinnable, can_strand };

// The world has at most one reactor, which is a whole block, and its guardians and mini-bosses are off the rooms' rims.
Verdict judge(const Drawing& world);

}  // namespace mote
