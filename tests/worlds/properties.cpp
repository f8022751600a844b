// Random worlds, winnable and not. MOTE_WORLDS=FIRST,COUNT tries other seeds.
#include <doctest/doctest.h>

#include <cstdlib>
#include <map>
#include <sstream>

#include "worlds/corefall.hpp"
#include "worlds/judge.hpp"
#include "worlds/random_world.hpp"

namespace mote {
namespace {

void for_each_world(uint32_t count, const auto& visit) {
  uint32_t first = 0;
  if (const char* chosen = std::getenv("MOTE_WORLDS")) {
    char comma = 0;
    std::istringstream(chosen) >> first >> comma >> count;
  }
  for (uint32_t seed = first; seed < first + count; ++seed) {
    const Drawing world = random_world(seed);
    INFO("seed ", seed, "\n", world.text());
    visit(world);
  }
}

// As far as the first error shows it.
Verdict verdict_of_check(const Lines& errors) {
  const auto says = [&](const char* words) { return errors[0].find(words) != std::string::npos; };
  if (errors.empty()) {
    return Verdict::sound;
  }
  REQUIRE_MESSAGE(!says("check stopped"), errors[0]);
  if (says("there is no start") || says("more than one start") || says("there is no reactor")) {
    return Verdict::malformed;
  }
  return says("no way back") || says("can get stuck") ? Verdict::can_strand : Verdict::unwinnable;
}

TEST_CASE("the check agrees with a judge that tries every order of play") {
  std::map<Verdict, int> counts;
  for_each_world(600, [&](const Drawing& world) {
    const Verdict verdict = judge(world);
    const Lines errors = errors_of(world);
    CHECK_MESSAGE(verdict_of_check(errors) == verdict, (errors.empty() ? "" : errors[0]));
    ++counts[verdict];
  });
  for (const Verdict verdict : {Verdict::sound, Verdict::malformed, Verdict::unwinnable, Verdict::can_strand}) {
    CHECK(counts[verdict] >= 20);
  }
}

TEST_CASE("the autopilot wins every random world that passes, and explores the rest without a fault") {
  int wins = 0;
  for_each_world(60, [&](const Drawing& world) {
    const bool passes = errors_of(world).empty();
    const Playthrough game = autoplay(corefall_on(world), {}, passes ? 400'000 : 4000);
    CHECK(game.fault == "");
    CHECK((game.reached_end || !passes));
    wins += static_cast<int>(game.reached_end);
  });
  CHECK(wins >= 20);
}

}  // namespace
}  // namespace mote
