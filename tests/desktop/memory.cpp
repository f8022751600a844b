// The real program's memory over a long game, on a clock that does not wait.
#include <doctest/doctest.h>

#include <algorithm>

#include "desktop/rig/virtual_desktop.hpp"

namespace mote {
namespace {

#ifdef __SANITIZE_ADDRESS__
constexpr bool holds_freed_memory = true;
#else
constexpr bool holds_freed_memory = false;
#endif

TEST_CASE_FIXTURE(VirtualDesktop, "an hour of Corefall stays under 50 MB, and stops growing once rewind is full" *
                                      doctest::skip(holds_freed_memory)) {
  environment.emplace_back("SDL_VIDEODRIVER=dummy");
  const std::vector<int> kibibytes = memory_in_each_minute(60);
  REQUIRE(kibibytes.size() == 60);
  // History takes over half a MiB a minute, and more in some rooms than in others. The recording adds a little.
  const int most = *std::max_element(kibibytes.begin(), kibibytes.end());
  CHECK(most - kibibytes[14] < 2 * 1024);
  CHECK(most < 50'000'000 / 1024);
}

}  // namespace
}  // namespace mote
