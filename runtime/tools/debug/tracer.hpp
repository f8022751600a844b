// Runs one frame on the watched interpreter, and looks for the moments at which to stop. It never waits inside a frame:
// to show a moment, it runs the frame up to there and keeps a copy.
#pragma once

#include <functional>

#include "tools/debug/breakpoints.hpp"

namespace mote {

// The statements at which a step ends.
struct Goal {
  enum class Kind : uint8_t {
    none,
    any,
    level,  // of the same strand, and no deeper
    above,  // of the same strand and less deep, or of the next hook
  };

  Kind kind = Kind::none;
  Strand from;
};

struct Search {
  Moment from;  // which is left out
  bool backward = false;
  Goal goal;
  bool heeds_breakpoints = true;
  uint64_t first_tick = 0;  // at which it looks at statements
};

class Tracer {
 public:
  // Told of a log point's line, with what the frame has put out before it.
  using Logger = std::function<void(const Output& so_far, const std::string& line)>;

  struct Sweep {
    Output output;
    std::optional<Hit> hit;  // the nearest to the search's start. Going forward, the frame is cut short there
    uint64_t ticks = 0;
  };

  Tracer(const DebugInfo& info, VerifiedCart cart, Breakpoints& breakpoints, Evaluator& evaluator, Logger logger);
  Tracer(const Tracer&) = delete;
  Tracer& operator=(const Tracer&) = delete;

  void note_changed_breakpoints();
  [[nodiscard]] bool has_breakpoints() const { return !line_breakpoints_.empty() || !watches_.empty(); }

  Sweep sweep(Machine& machine, const Input& input, uint64_t frame, const Search& search);
  Stop visit(const Machine& before, const Input& input, const Hit& hit);

 private:
  struct ActiveWatch {
    Breakpoint* breakpoint = nullptr;
    Bytes seen;
  };

  void look(const CpuView& cpu);
  void capture(const CpuView& cpu);
  // False for a moment that the search leaves out. Going back, it also ends the frame there.
  bool is_searched(const CpuView& cpu, const Moment& moment) const;
  void note_statements(const CpuView& cpu, uint32_t instruction);
  void note_changes(const CpuView& cpu);
  void note_change(const CpuView& cpu, Breakpoint& breakpoint, const uint8_t* before, const uint8_t* after, Hit& hit);
  [[nodiscard]] bool reaches_goal(const CpuView& cpu, const Whereabouts& where) const;
  bool triggers(const CpuView& cpu, Breakpoint& breakpoint, const StackFrame* scope, Hit& hit);
  void accept(const CpuView& cpu, Hit hit);

  const DebugInfo& info_;
  VerifiedCart cart_;
  Breakpoints& breakpoints_;
  Evaluator& evaluator_;
  Logger logger_;

  std::vector<uint8_t> interests_;  // for each instruction
  std::multimap<const DebugInfo::Statement*, Breakpoint*> line_breakpoints_;
  std::vector<ActiveWatch> watches_;

  // Of the frame that is running.
  Search search_;
  Stop* visited_ = nullptr;
  std::optional<Hit> hit_;
  uint8_t wanted_ = 0;  // the interests that count
  uint64_t frame_ = 0;
  uint64_t tick_ = 0;
  uint32_t previous_ = 0;  // instruction
  bool may_have_written_ = false;
  int32_t overwritten_ = 0;  // what a watched register held
};

}  // namespace mote
