// The `map` commands and `--set`, on a small cart that has nothing to do with Corefall.
#include "cli/workplace.hpp"
#include "formats/pictures/png_reader.hpp"
#include "formats/pictures/png_writer.hpp"
#include "platform/files.hpp"
#include "support/before_signature.hpp"

namespace mote {
namespace {

// Lava is an error and moss a warning. The first row opens first, and the second after it.
constexpr std::string_view cave_cart = R"(
save var runs: int
var speed = 1
fn init() {
    runs += 1
    commit()
    print("run {runs}, speed {speed}, done")
}
fn configure() { speed = setting("speed", "how fast", -5, 5, otherwise: 2) * (1 + setting("turbo", "twice that")) }
fn check_map() {
    for y in 0..map_height() {
        if y < 2 { map_stage("row {y}") }
        for x in 0..map_width() {
            if y < 2 { map_reached(x, y) }
            if cell_at(x, y) == .lava { map_error("lava in row {y}", x, y) }
            if cell_at(x, y) == .moss { map_warning("moss", x, y) }
        }
    }
    print("looked")
}
)";

class MapWorkplace : public Workplace {
 public:
  MapWorkplace() {
    write("cave/main.mote", cave_cart);
    write("cave/legend.toml",
          "[lava]\ncharacter = \"%\"\ncolors = [\"#ff4000\"]\n[moss]\ncharacter = \"m\"\ncolors = [\"#00a000\"]\n");
    write("cave/cart.toml", "id = \"cave\"\nlegend = \"legend.toml\"\n");
  }

  // Two screens side by side, with that first row and that start to each other row.
  std::string pack(const std::string& name, const std::string& first_row, const std::string& other_rows = "") {
    std::string text;
    for (int y = 0; y < 16; ++y) {
      const std::string& row = y == 0 ? first_row : other_rows;
      text += row + std::string(32 - row.size(), '.') + "\n";
    }
    write("map.txt", text);
    output_of("map pack map.txt --cart cave -o " + name);
    return text;
  }

  [[nodiscard]] Image picture(const std::string& name) const { return decode_png(name, as_bytes(read(name))); }

  // As an editor would save it: the same pixels in another file.
  void resave(const std::string& name) { write(name, as_text(encode_png(picture(name)))); }
};

TEST_CASE_FIXTURE(MapWorkplace, "dump gives back the text that was packed, even of a map with errors") {
  const std::string text = pack("my.png", "%m");
  CHECK(output_of("map dump my.png --cart cave") == text);
  CHECK(picture("my.png").at(1, 0) == Pixel{0x00A000});
}

TEST_CASE_FIXTURE(MapWorkplace, "export gives the cart's own map, and new its starter") {
  CHECK(error_of("map export --cart cave -o a.png") == "cave: error: this cart has no map");
  CHECK(error_of("map new --cart cave -o a.png") == "cave: error: this cart has no starter map");
  const std::string world = pack("cave/world.png", "m");
  const std::string starter = pack("cave/small.png", ".m");
  write("cave/cart.toml", read("cave/cart.toml") + "map = \"world.png\"\nstarter_map = \"small.png\"\n");
  output_of("map export --cart cave -o a.png");
  CHECK(output_of("map dump a.png --cart cave") == world);
  output_of("map new --cart cave -o a.png");
  CHECK(output_of("map dump a.png --cart cave") == starter);
  CHECK(mentions(error_of("map export --cart cave -o cave/world.png"), "inputs"));
}

TEST_CASE_FIXTURE(MapWorkplace, "no command replaces a map that somebody has worked on") {
  output_of("map new -o edited.png");
  resave("edited.png");
  write("new.txt", output_of("map dump edited.png"));
  output_of("map pack new.txt -o packed.png");
  const std::string edited = read("edited.png");
  const std::string packed = read("packed.png");
  for (const std::string command : {"map new -o", "map export -o", "map legend -o", "map render outpost -o",
                                    "map check outpost --picture", "--headless --frames 1 --screenshot"}) {
    CHECK(mentions(error_of(command + " edited.png"), "will not be replaced"));
    CHECK(mentions(error_of(command + " packed.png"), "will not be replaced"));
  }
  CHECK(mentions(error_of("map pack new.txt -o edited.png"), "will not be replaced"));
  CHECK(mentions(error_of("map pack new.txt -o new.txt"), "will not be replaced"));
  CHECK(mentions(error_of("map legend -o new.txt"), "will not be replaced"));
  CHECK(read("edited.png") == edited);
  CHECK(read("packed.png") == packed);
  output_of("map pack new.txt -o packed.png");
}

TEST_CASE_FIXTURE(MapWorkplace, "the legend's form follows from the file's name") {
  const std::string table = output_of("map legend --cart cave");
  CHECK(table == ".  (clear)  empty\n%  #ff4000  lava\nm  #00a000  moss\n");
  for (const std::string name : {"a.txt", "a.GPL", "a.png", "a.GPL", "a.png"}) {
    output_of("map legend --cart cave -o " + name);
  }
  CHECK(before_signature(read("a.txt")) == table);
  CHECK(read("a.GPL").starts_with("GIMP Palette\n"));
  CHECK(picture("a.png").at(10, 30) == Pixel{0xFF4000});
  CHECK(mentions(error_of("map legend --cart cave -o a.jpg"), ".gpl"));
  CHECK(mentions(error_of("map legend --cart game"), "no legend"));
}

TEST_CASE_FIXTURE(MapWorkplace, "warnings with the same words share a line, and do not change the status") {
  pack("my.png", ".mmmmmm");
  const Outcome outcome = run("map check my.png --cart cave");
  CHECK(outcome.status == 0);
  CHECK(outcome.errors == "my.png: warning: 1,0: moss (also at 2,0; 3,0; 4,0; and 2 more)\n");
  CHECK(outcome.output == "looked\nmy.png: ok, 6 warnings\n");
  CHECK(output_of("cave --map my.png --headless --frames 1") == "run 1, speed 1, done\n");
}

TEST_CASE_FIXTURE(MapWorkplace, "a map with errors is refused before play, and only a screenful is shown") {
  pack("my.png", "%", ".%");
  for (const char* words : {"map check my.png --cart cave", "cave --map my.png --headless --frames 1",
                            "check cave --map my.png", "build cave --map my.png -o cave.png"}) {
    const Outcome outcome = run(words);
    CHECK(outcome.status == 1);
    CHECK(outcome.errors.starts_with("my.png: error: 0,0: lava in row 0\nmy.png: error: 1,1: lava in row 1\n"));
    CHECK(mentions(outcome.errors, "row 9\nmy.png: error: and 6 more\n"));
    CHECK(!mentions(outcome.output, "run 1"));
  }
}

TEST_CASE_FIXTURE(MapWorkplace, "a folder's own map is checked too, and a check that faults is an error") {
  pack("cave/world.png", "%");
  write("cave/cart.toml", read("cave/cart.toml") + "map = \"world.png\"\n");
  CHECK(error_of("cave --headless --frames 1") == "cave/world.png: error: 0,0: lava in row 0");
  write("cave/main.mote", "fn check_map() { fail(\"oh\") }");
  CHECK(error_of("check cave") == "cave/main.mote:1:18: error: the map's check stopped: oh");
  write("cave/main.mote", "");
  CHECK(mentions(error_of("map check cave/world.png --cart cave", 0), "only the map's size and colours"));
}

TEST_CASE_FIXTURE(MapWorkplace, "the check's picture has a colour for each stage, and a ring round an error") {
  pack("my.png", "...%");
  CHECK(run("map check my.png --cart cave --picture check.png").status == 1);
  const Image image = picture("check.png");
  // A cell is 14 pixels wide, and the first is at 36,36.
  const auto middle_of = [&](int x, int y) { return image.at(43 + 14 * x, 43 + 14 * y).color; };
  CHECK(middle_of(20, 0) == middle_of(30, 0));
  CHECK(middle_of(20, 0) != middle_of(20, 1));
  CHECK(middle_of(20, 1) != 0x000000);
  CHECK(middle_of(20, 2) == 0x000000);
  CHECK(image.at(43 + 14 * 3, 43 + 22).color == 0xFF2828);
}

TEST_CASE_FIXTURE(MapWorkplace, "render goes by the cart's hook, or else by the legend") {
  pack("my.png", ".m");
  output_of("map render my.png --cart cave -o world.png");
  CHECK(picture("world.png").size == ImageSize{256, 128});
  CHECK(picture("world.png").at(15, 7) == Pixel{0x00A000});

  write("cave/main.mote",
        "fn init() { banks[0][1] = 0x111111; banks[0][2] = 0x222222 }\n"
        "fn draw_map_screen() { clear(1 + map_screen_column() + map_screen_row()) }");
  output_of("map render my.png --cart cave -o world.png");
  CHECK(picture("world.png").at(127, 127) == Pixel{0x111111});
  CHECK(picture("world.png").at(128, 0) == Pixel{0x222222});

  write("cave/main.mote", "fn draw_map_screen() { clear(1 / (1 - map_screen_column())) }");
  CHECK(mentions(error_of("map render my.png --cart cave -o world.png"), "screen 1,0 was not drawn: division by zero"));
}

TEST_CASE_FIXTURE(MapWorkplace, "a bundled world goes by its name, after a file of that name") {
  CHECK(mentions(run("--map outpots").errors, "did you mean `outpost`?"));
  CHECK(output_of("map list --cart cave").empty());
  output_of("map export outpost -o copy.png");
  CHECK(output_of("map dump copy.png") == output_of("map dump outpost"));
  output_of("--map outpost --headless --autoplay --until start --save-dir saves");
  CHECK(list("saves") == std::vector<std::string>{"corefall+outpost.save"});
  const std::string text = pack("outpost", "m");
  CHECK(output_of("map dump outpost --cart cave") == text);
}

TEST_CASE_FIXTURE(MapWorkplace, "each map has a save of its own, which outlasts an edit") {
  const auto count_run = [&](const std::string& map) {
    return output_of("cave --headless --frames 1 --save-dir saves " + map).substr(0, 5);
  };
  pack("my.png", "");
  pack("game/my.png", "");
  CHECK(count_run("") == "run 1");
  CHECK(count_run("--map my.png") == "run 1");
  CHECK(count_run("--map game/my.png") == "run 1");
  pack("my.png", ".m");
  CHECK(count_run("--map game/../my.png") == "run 2");
  CHECK(count_run("") == "run 2");
}

TEST_CASE_FIXTURE(MapWorkplace, "settings reach the cart before it starts, and its replay") {
  pack("my.png", "");
  const std::string play = "cave --map my.png --headless --frames 1 ";
  CHECK(output_of(play + "--set turbo").starts_with("run 1, speed 4,"));
  CHECK(output_of(play + "--set speed=1,turbo --set speed=-3 --record run.txt").starts_with("run 1, speed -6,"));
  CHECK(mentions(read("run.txt"), "\nset speed=-3,turbo=1\n"));
  CHECK(output_of(play + "--replay run.txt").starts_with("run 1, speed -6,"));
  CHECK(output_of(play + "--replay run.txt --set turbo=0").starts_with("run 1, speed -3,"));
}

TEST_CASE_FIXTURE(MapWorkplace, "a run with settings leaves the save alone") {
  pack("my.png", "");
  const std::string play = "cave --map my.png --headless --frames 1 --save-dir saves ";
  output_of(play);
  output_of(play + "--set turbo --record run.txt");
  output_of(play + "--replay run.txt");
  CHECK(output_of(play).starts_with("run 2,"));
}

TEST_CASE_FIXTURE(MapWorkplace, "a setting that the cart lacks, or out of range, is refused") {
  CHECK(run("cave --headless --set sped=1").errors ==
        "cave: error: there is no setting `sped`; there are these\n"
        "cave: note: speed=-5..5: how fast\n"
        "cave: note: turbo=0..1: twice that\n");
  CHECK(mentions(error_of("cave --headless --set speed=6"), "runs from -5 to 5"));
  CHECK(mentions(error_of("game --headless --set speed"), "has no settings"));
  for (const char* words :
       {"--set speed=fast", "--set =1", "--set a,,b", "--set a=9999999999", "map", "map chekc x", "map new"}) {
    CHECK(error_of(words, 2).starts_with("mote: error: "));
  }
}

}  // namespace
}  // namespace mote
