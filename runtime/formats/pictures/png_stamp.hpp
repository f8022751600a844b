// Marks a PNG that Mote has written, so that it can be told later from one that somebody has worked on.
#pragma once

#include <string_view>

#include "core/archive.hpp"

namespace mote {

// Adds a comment with `kind` and the hash of all that comes before it. `png` is as `encode_png` gave it.
Bytes stamp_png(Bytes png, std::string_view kind);

// Whether `file` got that stamp, and has not been edited since.
bool has_stamp(ByteView file, std::string_view kind);

}  // namespace mote
