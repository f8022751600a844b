// The steps of a frame, which `run_frame` and a test's `advance` share.
#pragma once

#include "core/system_call.hpp"

namespace mote {

// How far a running test has come.
struct TestRun {
  uint32_t frames = 0;
};

// Takes the input, runs `update`, the tasks and `draw`, and makes the frame's sound.
void play_frame(Context& context, const Input& input);

}  // namespace mote
