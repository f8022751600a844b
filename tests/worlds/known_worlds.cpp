// Corefall's own world and its starter, the legend in the manual, and a world that was drawn for another game.
#include <doctest/doctest.h>

#include <cstdlib>

#include "formats/maps/legend_forms.hpp"
#include "platform/files.hpp"
#include "tools/loading/cart_loader.hpp"
#include "worlds/corefall.hpp"

namespace mote {
namespace {

const char* const corpus = std::getenv("MOTE_CORPUS");

TEST_CASE("the check finds nothing in Corefall's world, in 10 frames' worth of cycles") {
  const LoadedCart loaded = load_cart({});
  CHECK(findings_of(loaded) == Lines{});
  Machine machine = power_on(loaded.cart, 0);
  MapReport report;
  CHECK(run_check_map(loaded.cart, machine, report).cycles < 10 * cycle_budget);
}

TEST_CASE("Corefall leaves a quarter of the RAM to whoever starts from it") {
  CHECK(load_cart({}).cart->program.ram_size <= max_ram / 4 * 3);
}

TEST_CASE("the check finds nothing in the starter world, and the autopilot wins it") {
  const LoadedCart loaded = corefall_on(load_map_assets({}).starter_map.value());
  CHECK(findings_of(loaded) == Lines{});
  const Playthrough game = autoplay(loaded);
  CHECK(game.reached_end);
  CHECK(game.named("boss") == Lines{"brain", "reactor"});
}

TEST_CASE("the manual's picture of the legend is today's") {
  const Cart cart = load_map_assets({}).cart;
  const std::string path = MOTE_SOURCE_DIR "/docs/pictures/legend.png";
  const bool is_fresh = decode_png(path, read_file(path, max_png_size)) == draw_legend(cart.legend, cart.font);
  CHECK_MESSAGE(is_fresh, "it is stale: run `mote map legend -o docs/pictures/legend.png`");
}

TEST_CASE("Xycore's world passes, and the autopilot wins it in Xycore's order" * doctest::skip(corpus == nullptr)) {
  const LoadedCart loaded = load_cart({.map = std::string(corpus) + "/maps/xycore.png"});
  const Lines findings = findings_of(loaded);
  REQUIRE(findings.size() == 1);
  CHECK(findings[0].starts_with("warning: "));
  const Playthrough game = autoplay(loaded);
  CHECK(game.reached_end);
  CHECK(game.named("boss") == Lines{"brain", "flytrap", "centipede", "tank", "reactor"});
}

}  // namespace
}  // namespace mote
