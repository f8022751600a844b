// The Mote source that every cart sees: the devices' calls, the names of the cart's assets, and the task scheduler.
#pragma once

#include <string>
#include <string_view>

#include "core/cart.hpp"

namespace mote::lang {

inline constexpr uint32_t max_tasks = 32;

// The functions that are written in Mote. Each public one follows a one-line comment, which is its help.
std::string_view prelude_functions();

std::string prelude_source(const AssetNames& assets);

}  // namespace mote::lang
