// A moment of a run at which the debugger stops, and all that can be seen there.
#pragma once

#include <string>
#include <vector>

#include "core/machine.hpp"
#include "tools/debug/call_stack.hpp"

namespace mote {

// Running a frame again comes to the same moments.
struct Moment {
  uint64_t frame = 0;
  uint64_t tick = 0;  // before that instruction of the frame, counted from 1; 0 before the frame
  // Between the same two instructions, it counts the writes and the statements that the shadow tells of. A fault of the
  // second instruction comes last.
  uint32_t rank = 0;

  auto operator<=>(const Moment&) const = default;  // NOLINT(modernize-use-nullptr): it mistakes the ordering's 0
};

struct Hit {
  enum class Reason : uint8_t { step, pause, entry, breakpoint, change, fault };

  Moment moment;
  Reason reason{};
  std::string remark;
  std::vector<int> breakpoints;
};

struct Stop {
  Hit hit;
  Machine machine;
  uint32_t stack_top = 0;
  int64_t cycles = 0;
  std::vector<CallStack> stacks;  // the running one, which is empty between frames, and then the waiting tasks'
  Bytes memory;                   // where their locals lie: the machine's RAM, and then the shadow's
};

}  // namespace mote
