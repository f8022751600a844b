// Writes down the SymbolMap of a program that has just been linked.
#pragma once

#include "lang/generate/linker.hpp"
#include "lang/symbol_map.hpp"

namespace mote::lang {

// None when no task is ever started.
std::vector<SymbolMap::TaskSlot> find_task_slots(Modules& modules, const Image& image);

// Nothing when the program's types are too intricate to describe in reasonable room.
std::optional<SymbolMap> make_symbol_map(Modules& modules, Linker& linker, const Image& image, const Program& program);

}  // namespace mote::lang
