// The forms that a cart may take, what messages call its files, and what its saves are called.
#include <doctest/doctest.h>

#include <filesystem>

#include "formats/carts/packed_cart.hpp"
#include "formats/maps/map_png.hpp"
#include "platform/files.hpp"
#include "tools/source_cart.hpp"

namespace mote {
namespace {

// A cart in `game`, whose map is 16 by 16 and empty, and `wide.png`, which is 32 by 16 and all wall.
void write_mapped_cart(TemporaryFolder& folder) {
  const Legend legend{{.colors = {0x000000}}, {.colors = {0xFFFFFF}}};
  folder.write("game/main.mote", "fn init() {}");
  folder.write("game/cart.toml", "id = \"maze\"\nmap = \"world.png\"\nlegend = \"legend.toml\"\n");
  folder.write(
      "game/legend.toml",
      "[empty]\ncharacter = \".\"\ncolors = [\"#000000\"]\n[wall]\ncharacter = \"#\"\ncolors = [\"#ffffff\"]\n");
  folder.write("game/world.png", as_text(encode_map({16, 16, Bytes(256, 0)}, legend)));
  folder.write("wide.png", as_text(encode_map({32, 16, Bytes(512, 1)}, legend)));
}

TEST_CASE("a cart that is left out is the bundled game") { CHECK(load_cart({}).cart->id == "corefall"); }

TEST_CASE("the standard library is not a cart") {
  CHECK(first_refusal([] { load_cart({"lib"}); }).starts_with("lib: error: there is no such file, folder or bundled"));
}

TEST_CASE("a cart's main file or manifest stands for its folder") {
  TemporaryFolder folder;
  write_mapped_cart(folder);
  for (const char* path : {"game", "game/", "game/main.mote", "game/cart.toml"}) {
    CAPTURE(path);
    CHECK(load_cart({folder / path}).cart->map.width == 16);
  }
}

TEST_CASE("a lone source file imports its neighbours, whatever the case of its extension") {
  TemporaryFolder folder;
  folder.write("parts/tools.mote", "fn tool() {}");
  const LoadedCart loaded = load_cart({folder.write("Игра.MOTE", "import \"parts/tools.mote\"\nfn init() { tool() }")});
  CHECK(loaded.cart->title == "Игра");
  CHECK(loaded.inputs == std::vector{folder / "Игра.MOTE", folder / "parts/tools.mote"});
}

TEST_CASE("an error names its file by the path that the user would open") {
  TemporaryFolder folder;
  folder.write("game/main.mote", "import \"parts/broken.mote\"");
  folder.write("game/parts/broken.mote", "\nfn broken( {");
  CHECK(first_refusal([&] { load_cart({folder / "game"}); }).starts_with(folder / "game/parts/broken.mote:2:"));
}

TEST_CASE("carts without an id have separate saves, however their paths are spelled") {
  TemporaryFolder folder;
  folder.write("one/game/main.mote", "");
  folder.write("two/game/main.mote", "");
  const std::string name = load_cart({folder / "one/game"}).save_name.name;
  CHECK(load_cart({folder / "two/../one/game/"}).save_name.name == name);
  CHECK(load_cart({folder / "two/game"}).save_name.name != name);
}

TEST_CASE("a swapped map has a save of its own, which an edit of the map does not orphan") {
  TemporaryFolder folder;
  write_mapped_cart(folder);
  const std::string name = load_cart({folder / "game", folder / "wide.png"}).save_name.name;
  CHECK(load_cart({folder / "game"}).save_name.name == "maze");
  CHECK(name.starts_with("maze+wide"));
  folder.write("wide.png", folder.read("game/world.png"));
  std::filesystem::create_symlink("wide.png", folder / "link.png");
  CHECK(load_cart({folder / "game", folder / "link.png"}).save_name.name == name);
}

TEST_CASE("a packed cart takes another map through its legend") {
  TemporaryFolder folder;
  write_mapped_cart(folder);
  folder.write("packed.png", as_text(pack_cart({*load_cart({folder / "game"}, Purpose::pack).cart}, {})));
  CHECK(load_cart({folder / "packed.png", folder / "wide.png"}).cart->map == Map{32, 16, Bytes(512, 1)});
}

TEST_CASE("a cart without a legend refuses a map") {
  TemporaryFolder folder;
  write_mapped_cart(folder);
  const std::string lone = folder.write("lone.mote", "");
  CHECK(first_refusal([&] {
          load_cart({lone, folder / "wide.png"});
        }) == lone + ": error: this cart has no legend, so it cannot read a map\n");
}

TEST_CASE("a packed cart is verified as it loads") {
  TemporaryFolder folder;
  Cart cart = *cart_from_source("fn init() {}").cart;
  cart.program.ram_size = 1;
  const std::string packed = folder.write("packed.png", as_text(pack_cart({cart}, {})));
  CHECK(first_refusal([&] { load_cart({packed}); }).starts_with(packed + ": error: this cart cannot run: "));
}

}  // namespace
}  // namespace mote
