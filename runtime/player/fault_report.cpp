#include "player/fault_report.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace mote {
namespace {

// A deep stack is shown by its two ends.
constexpr size_t calls_shown_at_each_end = 10;

// One call, made `count` times within itself.
struct CallRun {
  SourceFrame frame;
  size_t count = 1;
};

const std::string& path_of(const Program& program, const std::vector<CartSource>& sources, const Origin& origin) {
  return sources.empty() ? program.files[origin.file] : sources[origin.file].path;
}

std::string quote_line(std::string_view text, uint32_t line) {
  size_t start = 0;
  for (; line > 1; --line) {
    start = text.find('\n', start) + 1;
    if (start == 0) {
      return {};
    }
  }
  // Asking for the line's end makes `diagnose` pass over a byte-order mark.
  return diagnose({}, text, std::min(text.find('\n', start), text.size()), 0, {}).quote;
}

std::vector<CallRun> visible_calls(const Program& program, const Fault& fault) {
  std::vector<CallRun> runs;
  for (const uint32_t instruction : fault.stack) {
    for (SourceFrame frame : program.source_frames(instruction)) {
      frame.origin.inlined = 0;
      if (!runs.empty() && runs.back().frame.origin == frame.origin) {
        ++runs.back().count;
      } else if (frame.origin.line != 0) {
        runs.push_back({frame});
      }
    }
  }
  return runs;
}

std::string describe_call(const PlayableCart& loaded, const CallRun& run) {
  const Program& program = loaded.cart->program;
  const Origin& origin = run.frame.origin;
  return printable(fmt::format("  in {} at {}:{}{}{}\n", run.frame.function, path_of(program, loaded.sources, origin),
                               origin.line, origin.column > 0 ? fmt::format(":{}", origin.column) : "",
                               run.count > 1 ? fmt::format(" ({} times)", run.count) : ""));
}

}  // namespace

Diagnostic diagnose_origin(const Program& program, const std::vector<CartSource>& sources, const Origin& origin,
                           const std::string& elsewhere, std::string message) {
  if (origin.line == 0 || origin.file >= program.files.size()) {
    return {.file = elsewhere, .message = std::move(message)};
  }
  return {.file = path_of(program, sources, origin),
          .line = static_cast<int>(origin.line),
          .column = static_cast<int>(origin.column),
          .message = std::move(message),
          .quote = sources.empty() ? "" : quote_line(sources[origin.file].text, origin.line)};
}

Diagnostic diagnose_instruction(const Program& program, const std::vector<CartSource>& sources,
                                std::optional<uint32_t> instruction, const std::string& elsewhere,
                                std::string message) {
  const Origin origin = instruction && *instruction < program.origins.size() ? program.origins[*instruction] : Origin{};
  return diagnose_origin(program, sources, origin, elsewhere, std::move(message));
}

Diagnostic diagnose_fault(const PlayableCart& loaded, const Fault& fault, const std::string& preamble) {
  const Program& program = loaded.cart->program;
  const std::vector<CallRun> runs = visible_calls(program, fault);
  const Origin innermost = runs.empty() ? Origin{} : runs[0].frame.origin;
  return diagnose_origin(program, loaded.sources, innermost, loaded.name, preamble + fault.message);
}

std::string report_fault(const PlayableCart& loaded, const Fault& fault) {
  const std::vector<CallRun> runs = visible_calls(loaded.cart->program, fault);
  std::string report = render(diagnose_fault(loaded, fault));
  size_t hidden = 0;
  for (size_t i = 0; i < runs.size(); ++i) {
    if (i >= calls_shown_at_each_end && i + calls_shown_at_each_end < runs.size()) {
      hidden += runs[i].count;
      continue;
    }
    if (hidden > 0) {
      report += fmt::format("  ... {} more\n", std::exchange(hidden, 0));
    }
    report += describe_call(loaded, runs[i]);
  }
  return report;
}

}  // namespace mote
