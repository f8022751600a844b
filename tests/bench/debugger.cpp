// Times the same frames on the bare machine, as `mote run` plays them, and under the debugger.
#include <array>

#include "bench/timing.hpp"
#include "core/snapshot.hpp"
#include "tools/debug/debugger.hpp"
#include "tools/run/run.hpp"
#include "tools/source_cart.hpp"

namespace mote {
namespace {

constexpr std::string_view computing_cart = R"(fn unreached() { print("never") }
var sum = 0
fn update() {
    for i in 0..100000 { sum = sum * 31 + i }
    if frame() < 0 { unreached() }
}
)";

using Inputs = std::vector<Input>;

Inputs inputs_of(const LoadedCart& loaded, uint64_t frames) {
  Inputs inputs;
  Run session(loaded,
              {.script = {.autoplay = loaded.cart.hooks().autoplay.has_value()},
               .limits = {.frames = frames},
               .before_frame = [&](const Machine& /*machine*/, const Input& input) { inputs.push_back(input); }});
  while (!session.over() && !session.fault()) {
    session.step();
  }
  return inputs;
}

// It calls only the core, which has no link to the debugger.
Machine play_bare(const LoadedCart& loaded, const Inputs& inputs) {
  Machine machine = power_on(loaded.cart, 0);
  for (const Input& input : inputs) {
    run_frame(loaded.cart, machine, input);
  }
  return machine;
}

Machine play_session(const LoadedCart& loaded, const Inputs& inputs) {
  Run session(loaded, {});
  for (const Input& input : inputs) {
    session.step(input);
  }
  return session.machine();
}

// A breakpoint makes it look at every statement, though this one's condition never holds.
template <bool with_breakpoint>
Machine play_debugged(const LoadedCart& loaded, const Inputs& inputs) {
  Debugger debugger(loaded, {[](const Stop& /*stop*/) {}, [](uint64_t /*frame*/, const Message& /*message*/) {},
                             [](const std::string& /*line*/) {}});
  if (with_breakpoint) {
    debugger.set_breakpoints(0, {{.line = 1, .condition = "false"}});
  }
  Run session(loaded, {.before_frame = [&](const Machine& machine, const Input& input) {
                debugger.add_frame(machine, input);
              }});
  for (const Input& input : inputs) {
    session.step(input);
    while (debugger.busy()) {
      debugger.work();
    }
  }
  return debugger.machine();
}

// The ways take turns, so that a change in the machine's load falls on all of them.
void compare(std::string_view name, const LoadedCart& loaded, uint64_t frames) {
  const Inputs inputs = inputs_of(loaded, frames);
  const uint64_t expected = state_hash(play_bare(loaded, inputs));
  constexpr std::array ways{play_bare, play_session, play_debugged<false>, play_debugged<true>};
  std::array<double, ways.size()> best{1e9, 1e9, 1e9, 1e9};
  for (int attempt = 0; attempt < tries; ++attempt) {
    for (size_t way = 0; way < ways.size(); ++way) {
      Machine machine;
      best[way] = std::min(best[way], seconds_for([&] { machine = ways[way](loaded, inputs); }));
      insist(state_hash(machine) == expected, "the ways of playing differ for " + std::string(name));
    }
  }
  const double scale = 1e6 / static_cast<double>(inputs.size());
  fmt::print("| {} | {:.1f} | {:.1f} | {:.2f}x | {:.0f} | {:.0f} |\n", name, best[0] * scale, best[1] * scale,
             best[1] / best[0], best[2] * scale, best[3] * scale);
}

}  // namespace
}  // namespace mote

int main() {
  using namespace mote;
  fmt::print("| Microseconds a frame | Bare machine | `run` | Ratio | `dap` | `dap` with a breakpoint |\n");
  fmt::print("|---|---|---|---|---|---|\n");
  for (const auto& [engine, name] :
       {std::pair{EngineChoice::fastest, "JIT"}, {EngineChoice::interpreter, "interpreter"}}) {
    compare(fmt::format("Corefall, {}", name), load_cart({.engine = engine}), 10'000);
    compare(fmt::format("A loop of 100,000 steps, {}", name), cart_from_source(computing_cart, engine), 300);
  }
}
