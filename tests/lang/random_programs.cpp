// Compares the compiler and the CPU with a model, on programs that nobody would write.
#include <doctest/doctest.h>

#include "lang/program_maker.hpp"
#include "lang/script.hpp"
#include "support/seeds.hpp"

namespace mote::testing {
namespace {

TEST_CASE("a random well-typed program prints what the model says") {
  const uint32_t seeds = seed_count(150);
  uint32_t finished = 0;
  for (uint32_t seed = 0; seed < seeds; ++seed) {
    const auto program = model::ProgramMaker(seed).make();
    if (!program) {
      continue;
    }
    Lines printed = run_source(program->source, program->frames);
    const std::string last = printed.empty() ? "" : printed.back();
    if (last.starts_with("fault ")) {
      printed.back() = "fault";
    } else {
      ++finished;
    }
    const auto [found, wanted] =
        std::mismatch(printed.begin(), printed.end(), program->printed.begin(), program->printed.end());
    if (found != printed.end() || wanted != program->printed.end()) {
      FAIL("seed ", seed, ": line ", found - printed.begin() + 1, " should be `",
           wanted != program->printed.end() ? *wanted : "", "`, not `", found != printed.end() ? *found : "",
           "`; the last is `", last, "`\n", program->source);
    }
  }
  CHECK(finished > seeds * 3 / 4);
}

}  // namespace
}  // namespace mote::testing
