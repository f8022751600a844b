// Whether a call leaves alone everything that its caller can see, so that its arguments need no copies.
#pragma once

#include "lang/tree/node.hpp"

namespace mote::lang {

// It looks only so far, and gives false for what it cannot tell.
bool changes_nothing(const Node& call);

}  // namespace mote::lang
