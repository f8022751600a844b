// Replays as text, which people can read and type. docs/commands.md describes the form.
#pragma once

#include <string>
#include <string_view>

#include "studio/replay.hpp"

namespace mote {

inline constexpr size_t max_replay_size = 256U << 20;

// How every recorded replay opens.
inline constexpr std::string_view recording_mark = "# Mote replay";

// Throws a Refusal for the first mistake. `file` names the text in it.
Replay parse_replay(const std::string& file, std::string_view text);

std::string format_replay(const Replay& replay);

}  // namespace mote
