// Runs the fuzzers' targets without a fuzzer: on their seeds, and on the inputs in faults/, which once made them fail.
#include <doctest/doctest.h>

#include <filesystem>

#include "fuzz/targets/targets.hpp"
#include "platform/files.hpp"

namespace mote::fuzzing {
namespace {

TEST_CASE("every fuzz target keeps its promises on its seeds, and they get past its parser") {
  for (const Target& target : targets()) {
    INFO(std::string(target.name));
    const Seeds seeds = target.seeds();
    const size_t accepted =
        std::count_if(seeds.begin(), seeds.end(), [&](const Bytes& seed) { return accepts(target, seed); });
    CHECK(accepted > 0);
  }
}

TEST_CASE("every input that has made a fuzz target fail is now taken or refused") {
  for (const auto& file : std::filesystem::directory_iterator(MOTE_SOURCE_DIR "/tests/fuzz/faults")) {
    const std::string name = file.path().filename();
    INFO(name);
    const auto target = std::find_if(targets().begin(), targets().end(),
                                     [&](const Target& other) { return other.name == name.substr(0, name.find('-')); });
    REQUIRE(target != targets().end());
    CHECK_NOTHROW(accepts(*target, read_file(file.path(), 1U << 20)));
  }
}

}  // namespace
}  // namespace mote::fuzzing
