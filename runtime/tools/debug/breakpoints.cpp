#include "tools/debug/breakpoints.hpp"

#include <algorithm>
#include <charconv>

#include "formats/refusal.hpp"

namespace mote {
namespace {

uint64_t parse_hits_to_pass(const std::string& text) {
  uint64_t hit = 1;
  const char* end = text.data() + text.size();
  if (!text.empty() && (std::from_chars(text.data(), end, hit).ptr != end || hit == 0)) {
    refuse_file({}, "a hit count is a whole number from 1 up", "it stops at that hit and at each one after");
  }
  return hit - 1;
}

}  // namespace

const std::vector<Breakpoint>& Breakpoints::replace(std::optional<uint32_t> file,
                                                    const std::vector<BreakpointRequest>& requests) {
  std::vector<Breakpoint>& group = groups_[file];
  std::vector<Breakpoint> before = std::exchange(group, {});
  for (const BreakpointRequest& request : requests) {
    const auto same =
        std::find_if(before.begin(), before.end(), [&](const Breakpoint& old) { return old.request == request; });
    if (same != before.end()) {
      group.push_back(std::move(*same));
      before.erase(same);
      continue;
    }
    Breakpoint& breakpoint = group.emplace_back(Breakpoint{++last_id_, request});
    try {
      breakpoint.hits_to_pass = parse_hits_to_pass(request.hit_count);
      file ? bind_to_line(breakpoint, *file) : bind_to_watch(breakpoint);
    } catch (const Refusal& refusal) {
      breakpoint.problem = refusal_text(refusal);
    }
  }
  return group;
}

void Breakpoints::bind_to_line(Breakpoint& breakpoint, uint32_t file) {
  const BreakpointRequest& request = breakpoint.request;
  const auto place_of = [](const Origin& origin) { return std::pair(origin.line, origin.column); };
  std::vector<const lang::SourceStatement*> nearest;
  for (const lang::SourceStatement& statement : info_.statements()) {
    const Origin origin = info_.origin_of(statement.span);
    if (origin.file != file || place_of(origin) < std::pair(request.line, request.column)) {
      continue;
    }
    if (nearest.empty() || place_of(origin) < place_of(breakpoint.place)) {
      nearest = {&statement};
      breakpoint.place = origin;
    } else if (origin == breakpoint.place) {
      nearest.push_back(&statement);
    }
  }
  if (nearest.empty()) {
    refuse_file({}, "the cart has no code at this line or below it");
  }

  // A loop's counter is there to be named when the loop comes round, though not as it begins.
  for (const lang::SourceStatement* statement : nearest) {
    try {
      if (!request.condition.empty()) {
        evaluator_.check(request.condition, file, statement->variables);
      }
      breakpoint.statements.push_back(statement);
    } catch (const Refusal&) {
      if (statement == nearest.back() && breakpoint.statements.empty()) {
        throw;
      }
    }
  }
}

void Breakpoints::bind_to_watch(Breakpoint& breakpoint) {
  if (!breakpoint.request.watch) {
    refuse_file({}, "this variable was chosen in another run");
  }
  const Watch& watch = *breakpoint.request.watch;
  if (!breakpoint.request.condition.empty() && watch.local == nullptr) {
    evaluator_.check(breakpoint.request.condition, watch.file, nullptr);
  }
}

Watch find_watch(const DebugInfo& info, const Stop& stop, std::string name, const Value& value) {
  Watch watch{std::move(name), &value.type(), value.address().value_or(UINT32_MAX)};
  for (uint32_t file = 0; file <= info.files().size(); ++file) {
    const bool is_console = file == info.files().size();
    for (const DebugInfo::Global& global : (is_console ? info.console() : info.files()[file]).globals) {
      if (watch.address - global.address < global.type->size) {
        watch.file = is_console ? 0 : file;
        return watch;
      }
    }
  }
  for (const CallStack& stack : stop.stacks) {
    for (const StackFrame& frame : stack.frames) {
      for (const LocalValue& local : frame.locals) {
        if (local.owns(watch.address)) {
          if (watch.address >= info.ghost_address()) {
            watch.address -= local.address.value_or(0) - local.variable->offsets[0];
            watch.promoted = local.variable->local;
          }
          watch.local = local.variable->name.data();
          watch.file = frame.origin.file;
          return watch;
        }
      }
    }
  }
  refuse_file({}, "`" + watch.name + "` is not a variable that can change");
}

}  // namespace mote
