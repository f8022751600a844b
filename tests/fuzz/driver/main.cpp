// Hands one target to libFuzzer. scripts/fuzz sets the variables that it reads.
#include <csignal>
#include <cstdlib>
#include <ctime>
#include <fstream>
#include <iostream>

#include "fuzz/targets/targets.hpp"
#include "platform/files.hpp"

namespace {

const mote::fuzzing::Target* chosen = nullptr;
double allowed_seconds = 0;

std::string variable(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

void write_seeds(const std::string& folder) {
  for (const mote::Bytes& seed : chosen->seeds()) {
    std::ofstream(folder + "/seed-" + std::to_string(mote::hash_bytes(seed)), std::ios::binary) << mote::as_text(seed);
  }
}

}  // namespace

// Without a target's name it lists them.
extern "C" int LLVMFuzzerInitialize(int* /*count*/, char*** /*arguments*/) {
  for (const mote::fuzzing::Target& target : mote::fuzzing::targets()) {
    chosen = target.name == variable("MOTE_FUZZ_TARGET") ? &target : chosen;
  }
  if (chosen == nullptr) {
    for (const mote::fuzzing::Target& target : mote::fuzzing::targets()) {
      std::cout << target.name << '\n';
    }
    std::exit(0);
  }
  allowed_seconds = std::atof(variable("MOTE_FUZZ_SECONDS").c_str());
  if (const std::string corpus = variable("MOTE_FUZZ_CORPUS"); !corpus.empty()) {
    write_seeds(corpus);
  }
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* input, size_t size) {
  accepts(*chosen, {input, size});
  // libFuzzer's own limit is in wall time, which means little on a busy machine. This signal asks it to finish.
  if (allowed_seconds > 0 && static_cast<double>(std::clock()) / CLOCKS_PER_SEC > allowed_seconds) {
    std::raise(SIGUSR1);
  }
  return 0;
}
