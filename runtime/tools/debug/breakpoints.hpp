// The places and the changes at which an author wants to stop.
#pragma once

#include <map>

#include "tools/debug/evaluator.hpp"
#include "tools/debug/stop.hpp"

namespace mote {

// A variable or a part of one.
struct Watch {
  std::string name;
  const lang::Type* type = nullptr;
  // For a local that lives in registers it counts from the start of `promoted`, which each call has anew.
  uint32_t address = 0;
  const lang::Local* promoted = nullptr;
  const char* local = nullptr;  // for a local, where its name stands in the source
  uint32_t file = 0;            // that declares it

  bool operator==(const Watch&) const = default;
};

struct BreakpointRequest {
  uint32_t line = 0;
  uint32_t column = 0;         // 0 for the line's first statement
  std::optional<Watch> watch;  // in place of a line
  std::string condition;
  std::string hit_count;    // it lets the hits before that one pass
  std::string log_message;  // with `{expression}` gaps; it is told, and nothing stops

  bool operator==(const BreakpointRequest&) const = default;
};

struct Breakpoint {
  int id = 0;
  BreakpointRequest request;
  std::string problem;                                   // why it will never stop, if so
  Origin place;                                          // of the statement that it has moved to
  std::vector<const lang::SourceStatement*> statements;  // each copy of that one's code

  // A moment counts once, however often it is run, and the hits that stopped it going forward do so going back.
  uint64_t hits_to_pass = 0;
  Moment counted;
  Moment last_passed;
};

class Breakpoints {
 public:
  using Groups = std::map<std::optional<uint32_t>, std::vector<Breakpoint>>;

  Breakpoints(const DebugInfo& info, Evaluator& evaluator) : info_(info), evaluator_(evaluator) {}

  // Replaces those of one file, or with no file the watches. One that stays the same keeps its count.
  const std::vector<Breakpoint>& replace(std::optional<uint32_t> file, const std::vector<BreakpointRequest>& requests);
  Groups& groups() { return groups_; }

 private:
  void bind_to_line(Breakpoint& breakpoint, uint32_t file);
  void bind_to_watch(Breakpoint& breakpoint);

  const DebugInfo& info_;
  Evaluator& evaluator_;
  Groups groups_;
  int last_id_ = 0;
};

// The value as something to watch. Throws a Refusal if it is no variable of the stopped machine.
Watch find_watch(const DebugInfo& info, const Stop& stop, std::string name, const Value& value);

}  // namespace mote
