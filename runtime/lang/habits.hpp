// Hints for authors who write what Lua, C or JavaScript taught them.
#pragma once

#include <string>
#include <string_view>

namespace mote::lang {

// What to write in Mote for a word or symbol from another language, or nothing.
std::string habit_hint(std::string_view word);

}  // namespace mote::lang
