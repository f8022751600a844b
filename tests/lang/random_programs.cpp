// Compares the compiler and the CPU with a model, on programs that nobody would write.
#include <doctest/doctest.h>

#include "lang/agreement.hpp"
#include "lang/program_maker.hpp"
#include "support/seeds.hpp"

namespace mote::testing {
namespace {

TEST_CASE("a random well-typed program prints what the model and its tree say, with the passes on and off") {
  const uint32_t seeds = seed_count(150);
  uint32_t finished = 0;
  for (uint32_t seed = 0; seed < seeds; ++seed) {
    const auto program = model::ProgramMaker(seed).make();
    if (!program) {
      continue;
    }
    INFO("seed ", seed, ":\n", program->source);
    const Lines printed = check_agreement(request_for({{"main.mote", program->source}}), program->frames).value();
    finished += printed.empty() || printed.back() != "fault" ? 1 : 0;
    const auto [found, wanted] =
        std::mismatch(printed.begin(), printed.end(), program->printed.begin(), program->printed.end());
    if (found != printed.end() || wanted != program->printed.end()) {
      FAIL("line ", found - printed.begin() + 1, " should be `", wanted != program->printed.end() ? *wanted : "",
           "`, not `", found != printed.end() ? *found : "", "`");
    }
  }
  CHECK(finished > seeds * 3 / 4);
}

}  // namespace
}  // namespace mote::testing
