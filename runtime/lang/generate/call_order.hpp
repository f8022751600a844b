// Puts routines in an order in which each comes after those that it calls or names, unless they call each other.
#pragma once

#include <deque>

#include "lang/tree/node.hpp"

namespace mote::lang {

// Of the routines from the index `first` on. It fails at a task that would wait for itself.
std::vector<const Routine*> order_by_calls(Sources& sources, const std::deque<Routine>& routines, size_t first);

}  // namespace mote::lang
