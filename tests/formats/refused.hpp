// Checks on what a user is told when their input is refused.
#pragma once

#include <doctest/doctest.h>

#include <initializer_list>
#include <string>

#include "core/diagnostic.hpp"

namespace mote {

// Runs `action`, which must throw a Refusal whose text has each of `parts`.
void check_refused(const auto& action, std::initializer_list<std::string> parts) {
  std::string told;
  try {
    action();
  } catch (const Refusal& refusal) {
    for (const Diagnostic& diagnostic : refusal.diagnostics) {
      told += render(diagnostic);
    }
  }
  INFO("told: ", told);
  CHECK(!told.empty());
  for (const std::string& part : parts) {
    CHECK_MESSAGE(told.find(part) != std::string::npos, part);
  }
}

}  // namespace mote
