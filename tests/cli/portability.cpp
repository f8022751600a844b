// Calls to the operating system stay in a few files, so that a port knows where to start.
#include <doctest/doctest.h>

#include <set>
#include <sstream>

#include "support/process.hpp"

namespace mote {
namespace {

TEST_CASE("only posix.cpp, the quiet thread and the JIT's memory include the system's own headers") {
  const char* system_header = "#include <((sys|linux)/.*|unistd|fcntl|poll|pthread|sched|dlfcn|pwd|signal|spawn)\\.h>";
  std::istringstream lines(run_process({{"grep", "-rlE", system_header, "."}, MOTE_SOURCE_DIR "/runtime"}).output);
  std::set<std::string> allowed{"./media/posix.cpp", "./host/sound/quiet_thread.cpp",
                                "./jit/x86_64/executable_memory.hpp"};
  for (std::string file; std::getline(lines, file);) {
    CAPTURE(file);
    CHECK(allowed.erase(file) == 1);
  }
  CHECK(allowed.empty());
}

}  // namespace
}  // namespace mote
