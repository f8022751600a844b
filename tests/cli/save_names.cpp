// Which save a cart gets: the same one wherever it goes, never another game's, and the one that Mote 0.1 gave it.
#include <fmt/format.h>

#include <filesystem>

#include "cli/workplace.hpp"
#include "formats/carts/packed_cart.hpp"
#include "formats/stored/file_header.hpp"
#include "formats/stored/save_file.hpp"
#include "platform/files.hpp"

namespace mote {
namespace {

struct Games : Workplace {
  Games() {
    write("plain/main.mote", counter_cart);
    write("other/main.mote", std::string(counter_cart) + "var other = 1\n");
  }

  // Scores once, and gives the score that it started with.
  std::string play(const std::string& cart) {
    return output_of(cart + " --headless --replay press.txt --save-dir saves");
  }
  void move(const std::string& from, const std::string& to) { std::filesystem::rename(*this / from, *this / to); }

  // A save with a score of 1, as Mote 0.1 wrote it: without a label.
  void put_first_save(const std::string& name) {
    std::filesystem::remove_all(*this / "scratch");
    output_of("game --headless --replay press.txt --save-dir scratch");
    write("saves/" + name + ".save",
          as_text(encode_save(std::get<SaveData>(decode_save(as_bytes(read("scratch/counter.save")))))));
  }
  // What Mote 0.1 called the save of a file without an id.
  [[nodiscard]] std::string named_by_path(const std::string& stem, const std::string& file) const {
    return fmt::format("{}-{:016x}", stem, hash_bytes(as_bytes(std::filesystem::canonical(*this / file).native())));
  }

  // Corefall commits as it comes to its first station.
  std::vector<std::string> saves_after_playing(const std::string& cart) {
    output_of(cart + " --headless --autoplay --frames 1500 --save-dir saves");
    std::vector<std::string> saves = list("saves");
    std::erase_if(saves, [](const std::string& name) { return !name.ends_with(".save"); });
    return saves;
  }
};

TEST_CASE_FIXTURE(Games,
                  "a cart without an id keeps its save when it is moved or edited, and shares it with no other") {
  CHECK(play("plain") == "score 0\n");
  move("plain", "moved");
  CHECK(play("moved") == "score 1\n");
  write("moved/main.mote", std::string(counter_cart) + "// edited\n");
  CHECK(play("moved") == "score 2\n");
  move("other", "plain");
  CHECK(play("plain") == "score 0\n");
}

TEST_CASE_FIXTURE(Games, "a packed cart without an id keeps its save when it is moved, or edited and packed again") {
  output_of("build plain -o one.png");
  CHECK(play("one.png") == "score 0\n");
  move("one.png", "two.png");
  CHECK(play("two.png") == "score 1\n");
  write("plain/main.mote", std::string(counter_cart) + "var edited = 1\n");
  output_of("build plain -o three.png");
  CHECK(play("three.png") == "score 2\n");
  output_of("build other -o one.png");
  CHECK(play("one.png") == "score 0\n");
}

TEST_CASE_FIXTURE(Games, "two packed worlds have a save each, which each keeps when it moves") {
  output_of("map new -o small.png");
  output_of("map export outpost -o outpost.png");
  output_of("build --map small.png -o one.png");
  output_of("build --map outpost.png -o two.png");
  CHECK(saves_after_playing("one.png").size() == 1);
  CHECK(saves_after_playing("two.png").size() == 2);
  move("one.png", "three.png");
  CHECK(saves_after_playing("three.png").size() == 2);
  CHECK(saves_after_playing("corefall").size() == 3);
}

TEST_CASE_FIXTURE(Games, "a world keeps its save when its picture moves, and a new one in its place has its own") {
  output_of("map new -o mine.png");
  const auto first = saves_after_playing("--map mine.png");
  move("mine.png", "moved.png");
  CHECK(saves_after_playing("--map moved.png") == first);
  output_of("map export outpost -o mine.png");
  CHECK(saves_after_playing("--map mine.png").size() == 2);
}

TEST_CASE_FIXTURE(Games, "the save that Mote 0.1 named by a cart's path is still found") {
  put_first_save(named_by_path("plain", "plain"));
  CHECK(play("plain") == "score 1\n");

  output_of("build other -o packed.png");
  put_first_save(named_by_path("packed", "packed.png"));
  CHECK(play("packed.png") == "score 1\n");
  move("packed.png", "moved.png");
  CHECK(play("moved.png") == "score 2\n");
}

TEST_CASE_FIXTURE(Games, "a cart that Mote 0.1 packed without an id keeps its latest save when it is packed again") {
  output_of("build plain -o new.png");
  PackedCart first = unpack_cart("new.png", as_bytes(read("new.png")));
  first.cart.id.clear();
  write("packed.png", as_text(pack_cart(first, std::nullopt)));
  put_first_save(named_by_path("packed", "packed.png"));
  CHECK(play("packed.png") == "score 1\n");
  move("packed.png", "moved.png");
  CHECK(play("moved.png") == "score 2\n");

  output_of("build other -o packed.png");
  CHECK(play("packed.png") == "score 0\n");
  move("new.png", "moved.png");
  CHECK(play("moved.png") == "score 3\n");
  CHECK(play("moved.png") == "score 4\n");
}

TEST_CASE_FIXTURE(Games, "a cart with a bundled cart's id has the save of a copy, as in Mote 0.1") {
  write("game/cart.toml", "id = \"orbit\"\n");
  play("game");
  CHECK(list("saves") == std::vector<std::string>{"orbit.copy.save"});
}

TEST_CASE_FIXTURE(Games, "a register of version 1 gives a cart that has moved its name") {
  write(".local/share/mote/played.names", as_text(read_file(MOTE_SOURCE_DIR "/tests/cli/samples/names-1.names", 4096)));
  write("tiny.mote", "save var runs = 1\nfn init() { commit() }\n");
  output_of("tiny.mote --headless --frames 1 --save-dir saves");
  CHECK(list("saves") == std::vector<std::string>{"first-9f8df033f8fc07b9.save"});
}

TEST_CASE_FIXTURE(Games, "a damaged register is left as it is, and a cart still finds its save by its path") {
  play("plain");
  write(".local/share/mote/played.names", "noise");
  CHECK(play("plain") == "score 1\n");
  CHECK(read(".local/share/mote/played.names") == "noise");
}

}  // namespace
}  // namespace mote
