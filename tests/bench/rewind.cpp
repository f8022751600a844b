// Measures rewind's history: what it costs a frame, how much it holds, and how long a jump takes. It runs Corefall and
// the busiest bundled cart, played by their bots, and two carts that are as hard on a history as a cart can be.
#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <random>

#include "bench/timing.hpp"
#include "player/time/history.hpp"
#include "tools/run/run.hpp"
#include "tools/source_cart.hpp"

namespace mote {
namespace {

constexpr std::string_view busy_cart = R"(
var sum = 0
fn update() {
    while cycles_used() < 1950000 {
        for i in 0..1000 { sum = sum * 31 + i }
    }
}
fn draw() { clear(frame()) }
)";

constexpr std::string_view restless_cart = R"(
var heap: [int; 240000]
fn update() {
    for i in 0..240000 { heap[i] += i + 1 }
}
)";

// Processor time for one try, since a frame can be added only once and the worst jump is wanted.
double milliseconds_for(const auto& work) { return 1e3 * seconds_for(work); }

void measure(std::string_view name, LoadedCart loaded, EngineChoice engine, uint64_t frames) {
  const bool has_bot = loaded.cart.hooks().autoplay.has_value();
  Run session(std::move(loaded), {.script = {.autoplay = has_bot}, .limits = {.frames = frames}});
  History history(session.machine());
  double keeping = 0;
  size_t largest = 0;
  while (!session.over() && !session.fault()) {
    const Output& output = session.step();
    keeping += milliseconds_for([&] { history.add_frame(session.machine(), output); });
    largest = std::max(largest, history.size());
  }
  const uint64_t kept = history.newest() - history.oldest();
  std::mt19937 random(1);
  std::vector<double> jumps(400);
  Machine machine;
  for (double& jump : jumps) {
    jump = milliseconds_for([&] { history.recall(session.cart(), history.oldest() + random() % kept, machine); });
  }
  fmt::print("{:<22} {:<12} {:>8.1f} {:>8.1f} {:>6.1f} {:>9.1f} {:>10.2f} {:>10.2f}\n", name,
             engine == EngineChoice::interpreter ? "interpreter" : "fastest",
             static_cast<double>(history.newest()) / frames_per_second, static_cast<double>(kept) / frames_per_second,
             static_cast<double>(largest) / 1e6, keeping * 1e3 / static_cast<double>(history.newest()),
             std::accumulate(jumps.begin(), jumps.end(), 0.0) / static_cast<double>(jumps.size()),
             *std::max_element(jumps.begin(), jumps.end()));
}

}  // namespace
}  // namespace mote

int main() {
  using namespace mote;
  constexpr uint64_t minute = 60 * frames_per_second;
  fmt::print("{:<22} {:<12} {:>8} {:>8} {:>6} {:>9} {:>10} {:>10}\n", "cart", "engine", "played s", "kept s", "MB",
             "us/frame", "jump ms", "worst ms");
  for (const EngineChoice engine : {EngineChoice::fastest, EngineChoice::interpreter}) {
    measure("Corefall, 10 minutes", load_cart({.engine = engine}), engine, 10 * minute);
    measure("Corefall, an hour", load_cart({.engine = engine}), engine, 60 * minute);
    measure("Circuit", load_cart({.cart = "circuit", .engine = engine}), engine, 2 * minute);
    measure("whole cycle budget", cart_from_source(busy_cart, engine), engine, 2 * minute);
    measure("all RAM changing", cart_from_source(restless_cart, engine), engine, minute / 4);
  }
}
