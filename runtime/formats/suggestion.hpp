// The hint for a word that is not one of a few choices.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/diagnostic.hpp"

namespace mote {

// Names the likeliest slip, or else all of the choices.
inline std::string suggest_among(std::string_view word, const std::vector<std::string_view>& choices) {
  std::string hint = did_you_mean(word, choices);
  if (hint.empty()) {
    for (const std::string_view choice : choices) {
      hint.append(hint.empty() ? "the choices are `" : ", `").append(choice).append("`");
    }
  }
  return hint;
}

}  // namespace mote
