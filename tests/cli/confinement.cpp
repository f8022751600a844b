// A stranger's cart reaches no file outside its folder, and no save but its own.
#include <fmt/format.h>
#include <sys/stat.h>

#include <filesystem>

#include "cli/forged_cart.hpp"
#include "support/map_cart.hpp"

namespace mote {
namespace {

// Beside the cart `game` lies `private`, with a good file of each kind.
struct Enclosure : Workplace {
  Enclosure() {
    write_map_cart(*this, "#");
    write("private/part.mote", "const SECRET = 1\n");
    write("private/sounds.txt", "sound secret square c4");
    write("private/legend.toml", wall_meaning);
    write("private/world.png", map_with_row("#"));
    write("private/cart.toml", "id = \"secret\"");
    link("../private", "game/away");
  }

  void link(const std::string& target, const std::string& name) const {
    std::filesystem::remove(*this / name);
    std::filesystem::create_symlink(target, *this / name);
  }

  void make_pipe(const std::string& name) const {
    std::filesystem::remove(*this / name);
    REQUIRE(mkfifo((*this / name).c_str(), 0600) == 0);
  }

  // Each way in which a path could lead to that private file, and one that leads to a pipe.
  [[nodiscard]] std::vector<std::string> ways_to(const std::string& file) const {
    link("../private/" + file, "game/link-" + file);
    make_pipe("game/pipe-" + file);
    return {
        "../private/" + file, "art/../../private/" + file, *this / ("private/" + file), "away/" + file, "link-" + file,
        "pipe-" + file};
  }

  void check_kept_in(const std::string& words) const {
    const Outcome outcome = run(words);
    INFO(words, " said ", outcome.errors);
    CHECK(outcome.status == 1);
    CHECK((mentions(outcome.errors, "side the cart's folder") || mentions(outcome.errors, "not an ordinary file")));
  }
};

TEST_CASE_FIXTURE(Enclosure, "an import stays inside the folder") {
  for (const std::string& path : ways_to("part.mote")) {
    write("game/main.mote", fmt::format("import \"{}\" as part", path));
    check_kept_in("check game");
  }
}

TEST_CASE_FIXTURE(Enclosure, "each kind of asset stays inside the folder") {
  const std::initializer_list<std::pair<const char*, const char*>> manifests{
      {"sounds = [\"{}\"]", "sounds.txt"},
      {"legend = \"{}\"", "legend.toml"},
      {"label = \"{}\"", "world.png"},
      {"sheets.tiles = \"{}\"", "world.png"},
      {"legend = \"legend.toml\"\nmap = \"{}\"", "world.png"},
      {"legend = \"legend.toml\"\nstarter_map = \"{}\"", "world.png"}};
  for (const auto& [manifest, file] : manifests) {
    for (const std::string& path : ways_to(file)) {
      write("game/cart.toml", fmt::format(fmt::runtime(manifest), path));
      check_kept_in("check game");
    }
  }
}

TEST_CASE_FIXTURE(Enclosure, "no command follows a cart's main file or manifest out of its folder") {
  std::vector<std::string> commands{"game --headless --frames 1", "check game",   "test game",
                                    "build game -o a.png",        "disasm game",  "export web game -o a.html",
                                    "check game/main.mote",       "profile game", "map check outpost --cart game"};
  SUBCASE("a link for the main file") {
    link("../private/part.mote", "game/main.mote");
    commands.back() = "map check private/world.png --cart game";
  }
  SUBCASE("a pipe for the main file") {
    make_pipe("game/main.mote");
    commands.back() = "map render private/world.png --cart game -o a.png";
  }
  SUBCASE("a link for the manifest") {
    link("../private/cart.toml", "game/cart.toml");
    commands.insert(commands.end(), {"sound game", "map legend --cart game"});
  }
  for (const std::string& words : commands) {
    check_kept_in(words);
  }
}

TEST_CASE_FIXTURE(Enclosure, "the language server does not follow a link out of the folder") {
  link("../private/part.mote", "game/part.mote");
  std::string input;
  for (const std::string& content :
       {std::string(R"({"jsonrpc":"2.0","id":1,"method":"initialize","params":{}})"),
        R"({"jsonrpc":"2.0","method":"textDocument/didOpen","params":{"textDocument":{"uri":"file://)" + path() +
            R"(/game/main.mote","languageId":"mote","version":1,"text":"import \"part.mote\""}}})"}) {
    input += fmt::format("Content-Length: {}\r\n\r\n{}", content.size(), content);
  }
  Invocation shell = invocation("");
  shell.arguments = {"sh", "-c", "exec \"$0\" lsp 0<>input.pipe", MOTE_PROGRAM};
  make_pipe("input.pipe");
  const Process server(shell);
  write("input.pipe", input);
  CHECK(eventually([&] { return mentions(server.output(), "outside the cart's folder"); }));
}

TEST_CASE_FIXTURE(Enclosure, "an output in the cart's folder does not follow a link out of it, or wait for a pipe") {
  link("../private/new.png", "game/out.png");
  link("/dev/null", "game/device.png");
  link("loop.png", "game/loop.png");
  make_pipe("game/pipe.png");
  const std::vector<std::string> before = list("private");
  for (const char* output : {"game/away/new.png", "game/device.png", "game/loop.png", "game/pipe.png"}) {
    check_kept_in(std::string("build game -o ") + output);
  }
  for (const std::string words :
       {"build game -o", "game --headless --frames 1 --record", "game --headless --frames 1 --gif",
        "profile game --frames 1 --flame", "map export --cart game -o", "map legend --cart game -o"}) {
    check_kept_in(words + " game/out.png");
  }
  check_kept_in("map legend --cart game -o game/away/legend.txt");
  CHECK(list("private") == before);
}

TEST_CASE_FIXTURE(Enclosure, "an output may follow a link within the folder, or one of the user's own") {
  link("real.png", "game/near.png");
  write("game/real.png", "");
  link("private", "mine");
  for (const std::string output : {"game/near.png", "game/../above.png", "mine/a.png"}) {
    output_of("build game -o " + output);
    CHECK(read(output).starts_with("\x89PNG"));
  }
}

TEST_CASE_FIXTURE(Enclosure, "the picture of a test's difference does not follow a link, or wait for a pipe") {
  write("game/main.mote", R"(test "black" { assert_screen("a.png") })");
  REQUIRE(run("test game --accept").status == 0);
  write("game/main.mote", R"(test "white" { clear(7); assert_screen("a.png") })");
  link("../private/new.png", "game/a.diff.png");
  check_kept_in("test game");
  CHECK_FALSE(has("private/new.png"));
  make_pipe("game/a.diff.png");
  check_kept_in("test game");
}

TEST_CASE_FIXTURE(Enclosure, "formatting a folder passes over its links and pipes, and `new` copies no folder") {
  write("private/part.mote", "const   SECRET=1");
  link("../private/part.mote", "game/part.mote");
  make_pipe("game/pipe.mote");
  CHECK(output_of("fmt game") == "game/main.mote\n");
  CHECK(read("private/part.mote") == "const   SECRET=1");
  for (const std::string cart : {"game", "../assets", "starter/../lib"}) {
    CHECK(error_of("new mine --from " + cart).ends_with("there is no bundled cart of this name"));
  }
}

TEST_CASE_FIXTURE(Workplace, "an id cannot name a path, or the save of another cart's map") {
  for (const std::string id : {"../away", "/away", "a/b", "counter+outpost", "counter.1"}) {
    forge_cart(*this, [&](Cart& cart) { cart.id = id; });
    CHECK(mentions(error_of("forged.png --headless --replay press.txt --save-dir saves"), "id is not fit"));
    write("game/cart.toml", "id = \"" + id + "\"");
    CHECK(mentions(error_of("game --headless --replay press.txt --save-dir saves"), "an id is 1 to 64 of"));
  }
  CHECK_FALSE(has("saves"));
}

TEST_CASE_FIXTURE(Workplace, "a cart with a bundled cart's id does not get that cart's save") {
  write("game/cart.toml", "id = \"corefall\"");
  output_of("game --headless --replay press.txt --save-dir saves");
  CHECK(has("saves/corefall.copy.save"));
  CHECK_FALSE(has("saves/corefall.save"));
}

TEST_CASE_FIXTURE(Enclosure, "a command that runs no code still checks a packed cart's assets") {
  forge_cart(*this, [](Cart& cart) { cart.map.height = 256; });
  CHECK(mentions(error_of("map export --cart forged.png -o a.png"), "the packed cart is malformed"));
  forge_cart(*this, [](Cart& cart) {
    cart.sounds = {{.length = 1000}};
    cart.sounds[0].parts[0] = {{.length = 1000, .instrument = 200}};
  });
  CHECK(mentions(error_of("sound forged.png 1 --wav a.wav"), "the packed cart is malformed"));
}

}  // namespace
}  // namespace mote
