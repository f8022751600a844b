// What a commit stores, and what a changed version of the cart reads from it.
#include "core/running_cart.hpp"

namespace mote {
namespace {

SaveData committed_by(const std::string& declarations) {
  RunningCart rig(declarations + "\nfn init() { commit() }");
  rig.play();
  return rig.output.commit.value();
}

// What a string shows in a cart with those declarations, when it starts from that save.
std::string shown_by(const SaveData& save, const std::string& declarations, const std::string& text) {
  return RunningCart(declarations + "\nfn init() { print(\"" + text + "\") }", 0, save).play().at(0);
}

TEST_CASE("a commit holds the save variables as they were at that moment, and nothing else") {
  RunningCart rig(
      "save var best = 1\nvar score = 5\nfn update() { best += 1; if frame() == 1 { commit() }; best += 10 }");
  rig.play();
  CHECK_FALSE(rig.output.commit);
  rig.play();
  CHECK(rig.output.commit == SaveData{{"best", {}, {13, 0, 0, 0}}});
}

TEST_CASE("every kind of value comes back as it was") {
  const std::string types =
      "enum Kind { a, b }\nstruct All { n: int, f: fix, b: bool, u: u8, s: i16, k: Kind, "
      "row: [int; 2], few: list[u8; 3], name: string[5] }\n";
  const SaveData save = committed_by(
      types +
      "save var all = All { n: -7, f: 1.5, b: true, u: 200, s: -300, k: .b, row: [1, 2], few: [3], name: \"Ada\" }");
  CHECK(well_formed(save));
  CHECK(
      shown_by(save, types + "save var all: All",
               "{all.n} {all.f} {all.b} {all.u} {all.s} {all.k} {all.row[1]} {all.few.len} {all.few[0]} {all.name}") ==
      "-7 1.5 true 200 -300 b 2 1 3 Ada");
}

TEST_CASE("fields are matched by name, and a new or changed one keeps its first value") {
  const SaveData save =
      committed_by("struct P { x: int, gone: bool, y: int, z: int }\nsave var p = [P { x: 1, y: 2, z: 3 }, { x: 4 }]");
  CHECK(shown_by(save, "struct P { new: u8, y: int, z: bool, x: int }\nsave var p = [P { new: 9, z: false }; 2]",
                 "{p[0].new} {p[0].x} {p[0].y} {p[0].z} {p[1].x}") == "9 1 2 false 4");
}

TEST_CASE("an enum's members are matched by name, as values and as indexes") {
  const SaveData save = committed_by(
      "enum K { a, b, c }\nsave var kept = K.c\nsave var lost = K.b\nsave var table: [int; K] = [1, 2, 3]");
  CHECK(shown_by(save, "enum K { c, new, a }\nsave var kept = K.a\nsave var lost = K.new\nsave var table = [9; K]",
                 "{kept} {lost} {table[.a]} {table[.new]} {table[.c]}") == "c new 1 9 3");
}

TEST_CASE("a collection that changes size or kind keeps the first items that fit") {
  const SaveData save = committed_by(
      "save var row = [1, 2, 3]\nsave var few: list[int; 9] = [4, 5]\nsave var name: string[9] = \"Grace\"");
  CHECK(shown_by(save, "save var row = [9; 4]\nsave var few = [9; 3]", "{row[2]} {row[3]} {few[1]} {few[2]}") ==
        "3 9 5 9");
  CHECK(shown_by(save, "save var row: list[u8; 2]\nsave var few: list[int; 1]\nsave var name: string[3]\nvar next = 7",
                 "{row.len} {row[1]} {few.len} {few[0]} {name} {next}") == "2 2 1 4 Gra 7");
}

TEST_CASE("a whole number becomes the nearest that fits its new type") {
  const SaveData save =
      committed_by("save var a = 300\nsave var b = -40000\nsave var c: i16 = -2\nsave var d: i16 = -2");
  CHECK(shown_by(save, "save var a: u8\nsave var b: i16\nsave var c: int\nsave var d: u8 = 1", "{a} {b} {c} {d}") ==
        "255 -32768 -2 0");
}

TEST_CASE("a number goes between `int` and `fix`, as the nearest that fits") {
  const SaveData save = committed_by("save var a = 500\nsave var b = 2.75\nsave var c = -2.25\nsave var d = -99999");
  CHECK(shown_by(save, "save var a: fix\nsave var b: int\nsave var c: i16\nsave var d: fix", "{a} {b} {c} {d}") ==
        "500 3 -2 -32768");
}

TEST_CASE("a member that is renamed in its place is read as its new name, and text is cut between letters") {
  const SaveData save =
      committed_by("enum W { sword, bow, wand }\nsave var held = W.wand\nsave var name: string[8] = \"Zoëë\"");
  CHECK(shown_by(save, "enum W { sword, bow, staff }\nsave var held: W\nsave var name: string[5]", "{held} {name}") ==
        "staff Zoë");
}

TEST_CASE("a variable that is dropped or becomes another kind of thing is kept for the version that has it") {
  const SaveData first = committed_by("save var best = 7\nsave var level = 3\nsave var coins = 1");
  CHECK(shown_by(first, "save var best = [5]", "{best[0]}") == "5");
  const SaveData merged = merge_saves(first, committed_by("save var best = [6]\nsave var coins: u8 = 2"));
  CHECK(merged.size() == 4);
  CHECK(shown_by(merged, "save var best: int\nsave var level: int\nsave var coins: int", "{best} {level} {coins}") ==
        "7 3 2");
  CHECK(shown_by(merged, "save var best = [5]", "{best[0]}") == "6");
}

TEST_CASE("a stored count or member that its type cannot have is not believed") {
  const std::string declarations = "enum K { a, b }\nsave var few: list[int; 2] = [1]\nsave var k = K.b";
  SaveData save = committed_by(declarations);
  save[0].bytes[3] = 0x7F;
  save[1].bytes[0] = 2;
  CHECK(shown_by(save, declarations, "{few.len} {k}") == "2 b");
}

TEST_CASE("a save whose parts overlap or pass their whole is malformed") {
  using Kind = Shape::Kind;
  const Shape number;
  for (const Shape& shape :
       {Shape{.kind = Kind::i16}, Shape{.kind = Kind::buffer, .length = 1}, Shape{.kind = Kind::array, .length = 1},
        Shape{.kind = Kind::array, .length = 2, .parts = {number}},
        Shape{.kind = Kind::list, .length = 1, .parts = {number}},
        Shape{.kind = Kind::array, .length = 1, .parts = {number}, .names = {"a", "b"}},
        Shape{.kind = Kind::record, .parts = {number, number}}, Shape{.kind = Kind::record, .parts = {{.offset = 1}}},
        Shape{.kind = static_cast<Kind>(99)}}) {
    CHECK_FALSE(well_formed(SaveData{{"value", shape, Bytes(4)}}));
  }
  CHECK(well_formed(SaveData{{"value", number, Bytes(4)}}));
  CHECK_FALSE(well_formed(SaveData{{"value", number, Bytes(3)}}));
}

}  // namespace
}  // namespace mote
