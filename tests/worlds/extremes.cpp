// Worlds at the ends of what a map can be: the check's cost on them, and the game in them.
#include <doctest/doctest.h>

#include <random>

#include "tools/maps/world_picture.hpp"
#include "worlds/corefall.hpp"
#include "worlds/hall.hpp"

namespace mote {
namespace {

// One passage that winds to and fro through the whole world, filled with `pattern` over and over.
Drawing snake(int rooms, std::string_view pattern) {
  Drawing world(rooms, rooms);
  const int last_row = world.height() - 17;
  size_t step = 0;
  for (int y = 1; y <= last_row; y += 2) {
    const bool eastward = y % 4 == 1;
    for (int along = 1; along < world.width() - 1; ++along) {
      const int x = eastward ? along : world.width() - 1 - along;
      world.put({x, y}, along < 4 || along > world.width() - 6 ? '.' : pattern[step++ % pattern.size()]);
    }
    world.put({eastward ? world.width() - 2 : 1, y + 1}, '.');
  }
  return world.hollow(0, rooms - 1).fill({7, world.height() - 9}, 2, 2, 'R').put({1, 1}, '@');
}

// Each switch lies beyond the gate before it, and is nearer to its own gate than any in the next row.
constexpr std::string_view locks = "sg.W.D.......";

int64_t cycles_to_check(const Drawing& world) {
  const LoadedCart loaded = corefall_on(world);
  Machine machine = power_on(loaded.cart, 0);
  MapReport report;
  const int64_t cycles = run_check_map(loaded.cart, machine, report).cycles;
  CHECK(machine.fault.message == "");
  return cycles;
}

Drawing locked_snake(int rooms) {
  Drawing world = snake(rooms, locks);
  // A pair must not be split at a bend.
  for (const Spot gate : world.find("g")) {
    if (world.at({gate.x - 1, gate.y}) != 's' && world.at({gate.x + 1, gate.y}) != 's') {
      world.put(gate, '.');
    }
  }
  return world.put({2, 1}, 'W').put({3, 1}, 'W').put({6, 1}, 'W');
}

// With health enough to win each fight at the first try.
void check_won(const Drawing& world, const Lines& bosses = {"reactor"}) {
  INFO("\n", world.text());
  CHECK(errors_of(world) == Lines{});
  const Playthrough game = autoplay(corefall_on(world), {.timeline{.parameters{{"health", 99}, {"armour", 2}}}});
  CHECK(game.fault == "");
  CHECK(game.reached_end);
  CHECK(game.named("boss") == bosses);
}

TEST_CASE("the check's cost grows in step with the area, through thousands of doors and switches") {
  const Drawing large = locked_snake(16);
  REQUIRE(large.find("s").size() > 2000);
  CHECK(errors_of(large) == Lines{});
  CHECK(cycles_to_check(large) < 5 * cycles_to_check(locked_snake(8)));
  CHECK(cycles_to_check(large) < cycle_limit / 8);
}

TEST_CASE("a world with thousands of errors gets a screenful, at a like cost") {
  const Drawing large = snake(16, "gs.C.=.x.....");
  CHECK(errors_of(large).size() == 11);
  CHECK(cycles_to_check(large) < cycle_limit / 3);
}

TEST_CASE("more things than the atlas holds is an error, and no fault") {
  const Drawing world = snake(16, "H");
  REQUIRE(errors_of(world).size() == 1);
  CHECK(errors_of(world)[0].ends_with("the limit is 16384"));
  CHECK(autoplay(corefall_on(world), {}, 1500).fault == "");
}

TEST_CASE("thousands of guardians and items pass the check, and play") {
  Drawing world = snake(16, "HEG.....");
  for (const Spot guardian : world.find("G")) {
    world.put(guardian, guardian.y % Drawing::room_side == Drawing::room_side - 1 ? '.' : 'G');
  }
  REQUIRE(world.find("G").size() > 3000);
  CHECK(errors_of(world) == Lines{});
  const Playthrough game = autoplay(corefall_on(world), {}, 1500);
  CHECK(game.fault == "");
  CHECK(!game.named("fight").empty());
}

TEST_CASE("a world of noise, of one colour, or with no start can be checked, drawn and explored") {
  std::mt19937 random(7);
  const size_t meanings = corefall_on(hall()).cart->legend.size();
  for (size_t trial = 0; trial < meanings + 20; ++trial) {
    INFO(trial);
    Map map{32, 16, Bytes(512, static_cast<uint8_t>(trial))};
    if (trial >= meanings) {
      std::generate(map.cells.begin(), map.cells.end(), [&] { return random() % 3 == 0 ? random() % meanings : 0; });
    }
    const LoadedCart loaded = corefall_on(map);
    for (const std::string& finding : findings_of(loaded)) {
      CHECK(finding.find("check stopped") == std::string::npos);
    }
    CHECK(draw_world(loaded).size == ImageSize{256, 128});
    CHECK(autoplay(loaded, {}, 900).fault == "");
  }
}

TEST_CASE("a world of one room is won, with its reactor before its guardian") {
  check_won(Drawing(1, 1).hollow(0, 0).put({2, 13}, '@').fill({7, 3}, 2, 2, 'R').put({12, 12}, 'G'),
            {"brain", "reactor"});
}

TEST_CASE("the largest world is won from corner to corner") {
  Drawing world(16, 16);
  world.hollow(0, 0).hollow(15, 15).fill({8, 8}, 236, 2, '.').fill({242, 8}, 2, 240, '.');
  check_won(world.put({3, 8}, '@').fill({247, 247}, 2, 2, 'R'));
}

TEST_CASE("a reactor that is cased in rock wakes once the rock is blasted") {
  check_won(hall(2).fill({24, 6}, 4, 4, 'x').fill({25, 7}, 2, 2, 'R').write({5, 5}, "WWW"));
}

TEST_CASE("cracked rock can be shot from inside a grid") {
  check_won(hall(2).write({13, 8}, "+x").write({5, 5}, "WWW>"));
}

TEST_CASE("a timer on the way to another's gate does not stop that one") {
  // The second timer's gate is in the rock. It is further from the first's gate, though the passage winds past it.
  Drawing world = hall(3).fill({16, 0}, 16, 16, '#').put({11, 3}, '#').write({12, 8}, "....t.");
  world.fill({17, 9}, 1, 6, '.')
      .put({17, 14}, 't')
      .put({16, 15}, 'T')
      .fill({18, 14}, 2, 1, '.')
      .fill({19, 8}, 1, 6, '.');
  check_won(world.fill({20, 8}, 12, 1, '.').put({21, 8}, 'T'));
}

TEST_CASE("gates lose power when the escape has no other way") {
  check_won(hall(2).put({16, 8}, 'c').write({12, 3}, "bbbb.gm."));
}

TEST_CASE("in a world that the check refuses for its escape, the rubble gives way") {
  const Drawing world = hall(2).put({16, 8}, 'c');
  REQUIRE(errors_of(world).size() == 1);
  CHECK(autoplay(corefall_on(world), {.timeline{.parameters{{"health", 99}, {"weapon", 4}}}}).reached_end);
}

TEST_CASE("a guardian in its room's very corner is fought, and so is a tank in a cupboard") {
  check_won(hall(3).fill({16, 0}, 16, 16, '.').put({31, 0}, 'G').put({16, 15}, '2'), {"flytrap", "reactor"});
  // The way on runs round the cupboard, along the room's rim.
  Drawing cupboard = hall(3).fill({16, 0}, 16, 16, '#').put({17, 0}, '4').write({16, 8}, "..G");
  check_won(cupboard.fill({16, 8}, 1, 8, '.').fill({16, 15}, 21, 1, '.'), {"tank", "reactor"});
}

}  // namespace
}  // namespace mote
