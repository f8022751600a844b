// The devices' tables say the same thing twice, in Mote and in C++. These tests hold the two together.
#include <doctest/doctest.h>
#include <fmt/format.h>

#include <set>

#include "core/system_call.hpp"
#include "lang/script.hpp"
#include "lang/syntax/parser.hpp"

namespace mote::testing {
namespace {

TEST_CASE("each system call has a name of its own, and as many parameters as its code takes") {
  std::set<std::string_view> names;
  for (const auto device : devices()) {
    for (const SystemCall& call : device().calls) {
      CAPTURE(call.signature);
      lang::Sources sources;
      lang::SyntaxTree tree;
      lang::Parser(sources, sources.add("signature", call.signature), tree, true).parse_file();
      REQUIRE(tree.declarations.size() == 1);
      CHECK(tree.declarations[0].members.size() == call.argument_count);
      CHECK(names.insert(call.name()).second);
      CHECK(call.help.ends_with('.'));
    }
  }
}

// The prelude is checked only as far as a cart uses it.
TEST_CASE("the types and defaults of every system call compile") {
  for (const auto device : devices()) {
    for (const SystemCall& call : device().calls) {
      CHECK(run_source(fmt::format("{} {{ while true {{}} }}", call.signature)) == Lines{});
    }
  }
}

TEST_CASE("the console's variables lie in Mote as video memory does in C++") {
  const std::string source = R"(
    fn init() {
        screen[screen.len - 1] = 1
        hud_layer[hud_layer.len - 1] = 2
        sprites[sprites.len - 1] = { x: -3, y: 4, tile: -5, active: true, width: 6, height: 7, flip_y: true, turns: 8, remap: 9, priority: .hud }
        sprites[1] = { flip_x: true, priority: .behind }
        raster[raster.len - 1] = { dx: -10, dy: 11, bank: 12 }
        remaps[remaps.len - 1][remaps[0].len - 1] = 13
        banks[banks.len - 1][banks[0].len - 1] = 0x141516
        draw_on(.hud)
    })";
  const VerifiedCart cart = cart_of(compile(request_for({{"main.mote", source}})).program);
  Machine machine = power_on(cart, 0);
  Machine expected = machine;
  VideoMemory& video = expected.video();
  video.screen.back() = 1;
  video.hud.back() = 2;
  video.sprites.back() = {.x = -3,
                          .y = 4,
                          .tile = -5,
                          .active = 1,
                          .width = 6,
                          .height = 7,
                          .flip_y = 1,
                          .turns = 8,
                          .remap = 9,
                          .priority = Priority::hud};
  video.sprites[1] = {.flip_x = 1, .priority = Priority::behind};
  video.raster.back() = {.dx = -10, .dy = 11, .bank = 12};
  video.remaps.back().back() = 13;
  video.banks.back().back() = 0x141516;
  run_frame(cart, machine, {});
  CHECK(machine.ram == expected.ram);
  CHECK(machine.pen.layer == Layer::hud);
}

TEST_CASE("the buttons have the same names and order in Mote as in C++") {
  CHECK(run_source("fn init() { for button in Button { print(\"{button}\") } }") ==
        Lines(button_names.begin(), button_names.end()));
}

}  // namespace
}  // namespace mote::testing
