// What each part of the runtime may include: layers run one way, and calls to the operating system stay in a few files.
#include <doctest/doctest.h>

#include <map>
#include <set>
#include <sstream>

#include "support/process.hpp"

namespace mote {
namespace {

TEST_CASE("only posix.cpp and the JIT's memory include the system's own headers") {
  const char* system_header = "#include <((sys|linux)/.*|unistd|fcntl|poll|pthread|sched|dlfcn|pwd|signal|spawn)\\.h>";
  std::istringstream lines(run_process({{"grep", "-rlE", system_header, "."}, MOTE_SOURCE_DIR "/runtime"}).output);
  std::set<std::string> allowed{"./platform/posix.cpp", "./jit/x86_64/executable_memory.hpp"};
  for (std::string file; std::getline(lines, file);) {
    CAPTURE(file);
    CHECK(allowed.erase(file) == 1);
  }
  CHECK(allowed.empty());
}

TEST_CASE("a layer includes only the layers below it") {
  const std::map<std::string, std::set<std::string>> allowed{{"core", {"core"}},
                                                             {"jit", {"core", "jit"}},
                                                             {"lang", {"core", "lang"}},
                                                             {"media", {"core", "media"}},
                                                             {"studio", {"core", "jit", "lang", "media", "studio"}},
                                                             {"host", {"core", "media", "studio", "host"}},
                                                             {"ports", {"core", "media", "studio", "host", "ports"}}};
  for (const auto& row : allowed) {
    const std::string& layer = row.first;
    const Invocation search{{"grep", "-rhoP", "^#include \"\\K[^/]+", layer}, MOTE_SOURCE_DIR "/runtime"};
    std::istringstream lines(run_process(search).output);
    std::set<std::string> included;
    for (std::string name; std::getline(lines, name);) {
      included.insert(name);
    }
    CAPTURE(layer);
    CHECK(included == row.second);
  }
}

}  // namespace
}  // namespace mote
