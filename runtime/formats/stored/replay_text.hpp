// Replays as text, which people can read and type. docs/commands.md describes the form.
#pragma once

#include <string>
#include <string_view>

#include "formats/stored/replay.hpp"

namespace mote {

inline constexpr size_t max_replay_size = 64U << 20;
inline constexpr size_t max_replay_lines = 4'000'000;  // of frames and restarts
inline constexpr size_t max_replay_restarts = 10'000;  // they take no frame, so a window waits for all in a row

// Throws a Refusal for the first mistake. `file` names the text in it.
Replay parse_replay(const std::string& file, std::string_view text);

std::string format_replay(const Replay& replay);

// Whether `parse_replay` would take `text`, which `format_replay` has made of `replay`.
bool within_replay_limits(const Replay& replay, std::string_view text);

}  // namespace mote
