#include "tools/run/run_tally.hpp"

#include <algorithm>

namespace mote {

void RunTotals::add_frame(const Output& output, bool budgeted, const RunLimits& limits) {
  if (budgeted && output.cycles > cycle_budget) {
    ++frames_over_budget;
    if (output.cycles > worst_cycles) {
      worst_cycles = output.cycles;
      worst_frame = frames;
    }
  }
  ++frames;
  reached_event = limits.until && std::any_of(output.messages.begin(), output.messages.end(),
                                              [&](const Message& message) { return message.marks(*limits.until); });
}

bool RunTotals::reached(const RunLimits& limits) const {
  return reached_event || (limits.frames && frames >= *limits.frames) || (limits.interrupted && limits.interrupted());
}

}  // namespace mote
