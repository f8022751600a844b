// What a run has done so far, and when that ends it.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "core/machine.hpp"

namespace mote {

struct RunLimits {
  std::optional<uint64_t> frames;
  std::optional<std::string> until;   // ends the run with the frame that has this event
  std::function<bool()> interrupted;  // ends the run when it gives true
};

struct RunTotals {
  uint64_t frames = 0;
  uint64_t frames_over_budget = 0;
  uint64_t worst_frame = 0;  // of those over the budget
  int64_t worst_cycles = 0;
  bool faulted = false;  // at any time, even if a restart followed
  bool reached_event = false;
  bool played_by_hand = false;  // whether a person has pressed, clicked or typed anything

  // `budgeted` says whether the frame's cycles count.
  void add_frame(const Output& output, bool budgeted, const RunLimits& limits);
  [[nodiscard]] bool reached(const RunLimits& limits) const;
};

}  // namespace mote
