// Hints for what people who come from PICO-8, Lua, C, JavaScript and Python type out of habit.
#pragma once

#include <string>
#include <string_view>

namespace mote::lang {

// How Mote writes what that word or symbol of another language's grammar says; empty for any other word.
std::string foreign_syntax_hint(std::string_view word);

// What Mote has in place of that function, type or object of another library; empty for any other name.
std::string foreign_name_hint(std::string_view name);

}  // namespace mote::lang
