// What commands write: results to standard output, and messages to standard error.
#pragma once

#include <functional>
#include <string_view>

#include "core/diagnostic.hpp"

namespace mote {

// A line of standard output. Its text may come from a cart, so it is made printable.
void print_line(std::string_view text);

// False if anything written to standard output has been lost.
bool flush_output();

void tell(const Diagnostic& diagnostic);
void tell_rendered(std::string_view lines);

// Does `action`. If that throws a Refusal, tells it and gives false.
bool attempt(const std::function<void()>& action);

}  // namespace mote
