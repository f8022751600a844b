// Holds the passes, the generator and both engines to what a program's checked tree means.
#pragma once

#include <doctest/doctest.h>

#include "lang/debug/debug_info.hpp"
#include "lang/script.hpp"
#include "lang/tree_evaluator.hpp"

namespace mote::testing {

// Gives what the program prints, with `fault` for a fault, or nothing if the tree is too slow to say.
inline std::optional<Lines> check_agreement(CompileRequest request, int frames) {
  std::optional<Lines> meant = evaluate_tree(request, frames);
  if (meant) {
    const Program program = compile(request).program;
    CHECK((DebugInfo(request).program() == program));
    Lines printed = run_program(program, frames);
    request.optimised = false;
    CHECK(printed == run_program(compile(request).program, frames));
    if (!printed.empty() && printed.back().starts_with("fault ")) {
      printed.back() = "fault";
    }
    CHECK(printed == *meant);
  }
  return meant;
}

}  // namespace mote::testing
