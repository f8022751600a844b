#include "cli/terminal.hpp"

#include <cstdio>

namespace mote {

void print_line(std::string_view text) { std::puts(printable(text).c_str()); }

bool flush_output() { return std::fflush(stdout) == 0 && std::ferror(stdout) == 0; }

void tell(const Diagnostic& diagnostic) { tell_rendered(render(diagnostic)); }

void tell_rendered(std::string_view lines) {
  // Where the two streams go to one place, they stay in order.
  flush_output();
  std::fwrite(lines.data(), 1, lines.size(), stderr);
}

bool attempt(const std::function<void()>& action) {
  try {
    action();
    return true;
  } catch (const Refusal& refusal) {
    for (const Diagnostic& diagnostic : refusal.diagnostics) {
      tell(diagnostic);
    }
    return false;
  }
}

}  // namespace mote
