// The difference between two runs of bytes of one length, as the stretches that changed.
#pragma once

#include "core/archive.hpp"

namespace mote {

// Turns `reference` into `target`, and gives the delta that does so. That is at most 8 bytes longer than they are.
Bytes catch_up(Bytes& reference, ByteView target);

// `bytes` must be what the reference was.
void apply_delta(ByteView delta, Bytes& bytes);

}  // namespace mote
