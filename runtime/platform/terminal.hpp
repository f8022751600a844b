// What commands write: results to standard output, and messages to standard error. Any of it may come from a cart, so
// all of it is made printable here.
#pragma once

#include <functional>
#include <string_view>

#include "core/diagnostic.hpp"

namespace mote {

void print_text(std::string_view lines);
void print_line(std::string_view text);

// False if anything written to standard output has been lost.
bool flush_output();

void tell(const Diagnostic& diagnostic);
inline void tell_all(const std::vector<Diagnostic>& diagnostics) {
  for (const Diagnostic& diagnostic : diagnostics) {
    tell(diagnostic);
  }
}
void tell_rendered(std::string_view lines);

// Does `action`. If that throws a Refusal, tells it and gives false.
bool attempt(const std::function<void()>& action);

// While one lives, nothing above waits for a reader, and a flood is cut short: what a window needs. Its end waits for
// what is left to be read, and a signal then ends the program.
class BackgroundOutput {
 public:
  BackgroundOutput();
  ~BackgroundOutput();
  BackgroundOutput(const BackgroundOutput&) = delete;
  BackgroundOutput& operator=(const BackgroundOutput&) = delete;
};

}  // namespace mote
