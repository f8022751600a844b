// Writes down the Anatomy of a program that has just been linked.
#pragma once

#include "lang/anatomy.hpp"
#include "lang/generate/linker.hpp"

namespace mote::lang {

// None when no task is ever started.
std::vector<Anatomy::TaskSlot> find_task_slots(Modules& modules, const Image& image);

// Nothing when the program's types are too intricate to describe in reasonable room.
std::optional<Anatomy> describe_anatomy(Modules& modules, Linker& linker, const Image& image, const Program& program);

}  // namespace mote::lang
