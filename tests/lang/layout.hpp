// For the formatter's tests: spoils the layout of source, and compares programs whatever their layout was.
#pragma once

#include <random>
#include <string>
#include <utility>
#include <vector>

#include "core/program.hpp"
#include "lang/syntax/spacing.hpp"

namespace mote::testing {

// Puts one of `fillers` after each token, but for a `-` that starts a line, whose meaning goes by what follows it.
inline std::string with_fillers(std::string_view text, const std::vector<std::string>& fillers, std::mt19937& random) {
  lang::Sources sources;
  const lang::Span whole = sources.whole(sources.add("", text));
  std::string result;
  uint32_t copied = 0;
  for (const lang::Token& token : space_tokens(sources, whole)) {
    result += sources.text({whole.file, std::exchange(copied, token.span.end), token.span.end});
    result += token.is("-") && token.starts_line ? "" : fillers[random() % fillers.size()];
  }
  return result;
}

inline Program without_places(Program program) {
  program.origins.clear();
  for (InlinedCall& call : program.inlined_calls) {
    call.site = {};
  }
  return program;
}

}  // namespace mote::testing
