// Changing the map or the cart in a running console, by dropping a file and from the shelf.
#include <doctest/doctest.h>

#include "desktop/loop_rig.hpp"
#include "formats/carts/packed_cart.hpp"
#include "formats/stored/save_file.hpp"
#include "support/map_cart.hpp"

namespace mote {
namespace {

// It commits in every frame, so there is always a save waiting to be written.
constexpr std::string_view committing_cart = R"(
save var frames = 0
fn update() { frames += 1; commit() }
fn check_map() { if cell_at(0, 0) != .wall { map_error("the corner is open", 0, 0) } }
)";

struct SwitchRig : LoopRig {
  SwitchRig() {
    write_map_cart(home, "#");
    home.write("game/main.mote", committing_cart);
  }

  void drop(const std::string& path) {
    act([path] { push({.drop = {.type = SDL_DROPFILE, .file = SDL_strdup(path.c_str())}}); });
  }
  void expect_title(const std::string& title) {
    act([=, this] { CHECK(slot->run().cart()->title == title); });
  }
  [[nodiscard]] int32_t frames_in_save(const std::string& name) const {
    return peek<int32_t>(std::get<SaveData>(decode_save(as_bytes(home.read("saves/" + name)))).at(0).bytes.data());
  }
};

TEST_CASE_FIXTURE(SwitchRig, "a dropped map starts with a save of its own, once the last save is whole on disk") {
  drop(home.write("mine.png", map_with_row("#o")));
  act([&] {
    const Run& session = slot->run();
    CHECK(session.machine().map.cells[1] == 2);
    CHECK(frames_in_save("maze.save") == session.totals().frames - session.machine().frame);
  });
  CHECK(play(home / "game"));
  CHECK(slot->finish_saving());
  const std::string own_save = home.list("saves").at(0);
  CHECK(own_save.starts_with("maze+mine-"));
  CHECK(frames_in_save(own_save) == slot->run().machine().frame);
}

TEST_CASE_FIXTURE(SwitchRig, "a dropped file that is refused leaves the game going") {
  drop(home.write("open.png", map_with_row(".o")));
  drop(home.write("cut.png", map_with_row("#o").substr(0, 60)));
  drop(home.write("notes.txt", "to do"));
  drop(home.write("broken.mote", "fn update() {"));
  drop(home / "missing.png");
  drop(home.path());
  expect_title("game");
  CHECK(play(home / "game"));
  CHECK(slot->run().machine().map.cells[1] == 0);
  CHECK(slot->run().machine().frame == slot->run().totals().frames);
}

TEST_CASE_FIXTURE(SwitchRig, "a dropped source file, packed cart or folder starts playing") {
  Cart packed = *load_cart({home.write("any.mote", "fn draw() {}")}).cart;
  packed.title = "Packed";
  drop(home.write("lone.MOTE", "fn draw() {}"));
  expect_title("lone");
  drop(home.write("cart.png", as_text(pack_cart({packed}, std::nullopt))));
  expect_title("Packed");
  drop(home / "game");
  expect_title("game");
  CHECK(play());
}

TEST_CASE_FIXTURE(SwitchRig, "a cart is started from the shelf") {
  for (const SDL_Scancode code : {SDL_SCANCODE_ESCAPE, SDL_SCANCODE_UP, SDL_SCANCODE_UP, SDL_SCANCODE_RETURN,
                                  SDL_SCANCODE_RIGHT, SDL_SCANCODE_RETURN}) {
    act([code] { push_tap(code); });
  }
  expect_title(bundled_cart_assets(bundled_cart_names().at(1)).cart.title);
  CHECK(play(home / "game"));
  CHECK(slot->run().machine().frame > 0);
}

}  // namespace
}  // namespace mote
