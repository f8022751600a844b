// Runs each kernel on both engines, Lua 5.4, LuaJIT and native C, checks that they agree, and prints the ratios.
#include <fmt/ranges.h>

#include <array>
#include <cmath>
#include <filesystem>

#include "bench/timing.hpp"

namespace mote {
namespace {

// Which traces it happens to record can halve its time.
constexpr int luajit_tries = 30;

enum Runner : size_t { interpreter, jit, lua, luajit, native, runner_count };

// `stem` is a kernel's path without its ending.
std::array<Timed, runner_count> time_kernel(const std::string& mote, const std::string& stem) {
  const TemporaryFolder scratch;
  const std::string tuned = stem + ".luajit.lua";
  insist(run_process({{"cc", "-O2", stem + ".c", "-o", scratch / "native"}}).status == 0, stem + ".c did not compile");
  return {time_process({{mote, "run", stem + ".mote", "--headless", "--engine", "interpreter"}}),
          time_process({{mote, "run", stem + ".mote", "--headless", "--engine", "jit"}}),
          time_process({{"lua5.4", stem + ".lua"}}),
          time_process(
              {{"luajit", std::filesystem::exists(tuned) ? tuned : stem + ".lua"}}, [] {}, luajit_tries),
          time_process({{scratch / "native"}})};
}

void compare(const std::string& mote) {
  TemporaryFolder empty;
  empty.write("start.mote", "fn init() { quit() }");
  empty.write("start.lua", "");
  empty.write("start.c", "int main(void) { return 0; }");
  const auto start_up = time_kernel(mote, empty / "start");

  fmt::print("| Kernel, in ms | Interpreter | JIT | Lua 5.4 | LuaJIT | C |\n|---|---|---|---|---|---|\n");
  constexpr std::array kernels{"fib", "sieve", "particles", "paths", "plasma", "collisions", "sort", "tasks"};
  std::array<double, runner_count> mean{1, 1, 1, 1, 1};
  for (const std::string kernel : kernels) {
    const auto timed = time_kernel(mote, MOTE_SOURCE_DIR "/tests/bench/kernels/" + kernel);
    fmt::print("| {} |", kernel);
    for (size_t runner = 0; runner < runner_count; ++runner) {
      insist(timed[runner].output == timed[native].output, "the answers to " + kernel + " differ");
      const double milliseconds = 1000 * (timed[runner].seconds - start_up[runner].seconds);
      mean[runner] *= std::pow(milliseconds, 1.0 / kernels.size());
      fmt::print(" {:.1f} |", milliseconds);
    }
    fmt::print("\n");
  }
  fmt::print("| Geometric mean | {:.1f} |\n\n", fmt::join(mean, " | "));
  fmt::print("The interpreter is {:.1f}x Lua 5.4. The JIT is {:.1f}x Lua 5.4, {:.1f}x LuaJIT and {:.2f}x C.\n",
             mean[lua] / mean[interpreter], mean[lua] / mean[jit], mean[luajit] / mean[jit], mean[native] / mean[jit]);
}

void compare_structs(const std::string& mote) {
  fmt::print("\n| Bouncing points, in ms | Loose numbers | Small structs | Ratio |\n|---|---|---|---|\n");
  for (const std::string engine : {"interpreter", "jit"}) {
    const auto time = [&](const std::string& name) {
      return time_process(
          {{mote, "run", MOTE_SOURCE_DIR "/tests/bench/kernels/" + name, "--headless", "--engine", engine}});
    };
    const Timed loose = time("loose.mote");
    const Timed structs = time("vectors.mote");
    insist(loose.output == structs.output, "the answers to the bouncing points differ");
    fmt::print("| {} | {:.1f} | {:.1f} | {:.2f} |\n", engine, 1000 * loose.seconds, 1000 * structs.seconds,
               structs.seconds / loose.seconds);
  }
}

}  // namespace
}  // namespace mote

int main(int count, char** arguments) {
  mote::insist(count == 2, "give the path of mote");
  mote::compare(arguments[1]);
  mote::compare_structs(arguments[1]);
}
