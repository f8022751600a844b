// The libretro core in real RetroArch, which needs no display with its null drivers.
#include "cli/workplace.hpp"
#include "core/video_memory.hpp"
#include "formats/pictures/png_reader.hpp"
#include "platform/files.hpp"

namespace mote {
namespace {

constexpr const char* retroarch_settings =
    R"(
video_driver = "null"
audio_driver = "null"
input_driver = "null"
input_joypad_driver = "null"
menu_driver = "null"
gamemode_enable = "false"
suspend_screensaver_enable = "false"
global_core_options = "true"
core_options_path = "options.cfg"
core_info_cache_enable = "false"
load_dummy_on_core_shutdown = "false"
)"
    // RetroArch allows rewind and run-ahead by what the .info file says.
    "libretro_directory = \"" MOTE_BINARY_DIR "\"\nlibretro_info_path = \"" MOTE_BINARY_DIR "\"\n";

constexpr ptrdiff_t first_prompt_row = 102;
constexpr ptrdiff_t prompt_rows = 26;

struct RetroArch : Workplace {
  std::string log;

  // Without the rows where Corefall's title has its prompts, which name a pad's buttons there and keys here.
  Image picture(const std::string& file) {
    Image image = decode_png(file, as_bytes(read(file)));
    std::fill_n(image.pixels.begin() + first_prompt_row * screen_size, prompt_rows * screen_size, Pixel{});
    return image;
  }

  void play(const std::string& arguments, const std::string& settings) {
    write("retroarch.cfg", retroarch_settings + settings);
    write("options.cfg", "mote_seed = \"0\"\n");
    Invocation command = invocation("--verbose --config retroarch.cfg " + arguments);
    command.arguments[0] = "retroarch";
    command.arguments.insert(command.arguments.begin() + 1, {"--libretro", MOTE_LIBRETRO});
    const Outcome outcome = run_process(command);
    log = outcome.errors;
    REQUIRE(outcome.status == 0);
  }

  Image screenshot(const std::string& content, int frames, const std::string& settings = {}) {
    const std::string file = "shot" + std::to_string(list().size()) + ".png";
    play("--max-frames-ss --max-frames-ss-path=" + file + " --max-frames=" + std::to_string(frames) + " " + content,
         settings);
    return picture(file);
  }
};

TEST_CASE_FIXTURE(RetroArch, "RetroArch shows Corefall pixel for pixel, also with rewind and run-ahead on") {
  output_of("build -o corefall.cart.png");
  write("corefall.cart", read("corefall.cart.png"));
  output_of("run --headless --frames 120 --screenshot ours.png");
  output_of("run --headless --frames 122 --screenshot ahead.png");
  REQUIRE((picture("ours.png") != picture("ahead.png")));

  CHECK((screenshot("corefall.cart", 120) == picture("ours.png")));
  CHECK((screenshot("corefall.cart.png", 120, "builtin_imageviewer_enable = \"false\"\n") == picture("ours.png")));
  CHECK((screenshot("", 120, "rewind_enable = \"true\"\n") == picture("ours.png")));
  CHECK(mentions(log, "Initializing rewind buffer"));
  CHECK((screenshot("corefall.cart", 120, "run_ahead_enabled = \"true\"\nrun_ahead_frames = \"2\"\n") ==
         picture("ahead.png")));
}

TEST_CASE_FIXTURE(RetroArch, "RetroArch keeps a cart's save from one run to the next") {
  write("game/main.mote", "save var runs: int\nfn init() {\n runs += 1\n commit()\n}\nfn draw() { clear(runs) }\n");
  output_of("build game -o game.png");
  write("game.cart", read("game.png"));
  for (int run = 0; run < 2; ++run) {
    output_of("run game --headless --frames 2 --save-dir saves --screenshot ours.png");
    CHECK((screenshot("game.cart", 2) == picture("ours.png")));
  }
}

TEST_CASE_FIXTURE(RetroArch, "with run-ahead, what a cart commits as it quits is saved, and only once") {
  write("game/main.mote", R"(save var runs: int
fn update() {
    if frame() == 10 {
        runs += 1
        commit()
        quit()
    }
}
fn draw() { clear(runs) }
)");
  output_of("build game -o game.png");
  write("game.cart", read("game.png"));
  for (const std::string second : {"false", "true"}) {
    play("--max-frames=600 game.cart",
         "run_ahead_enabled = \"true\"\nrun_ahead_frames = \"4\"\nrun_ahead_secondary_instance = \"" + second + "\"\n");
    output_of("run game --headless --save-dir saves");
    output_of("run game --headless --frames 2 --save-dir saves --screenshot ours.png");
    CHECK((screenshot("game.cart", 2) == picture("ours.png")));
  }
}

}  // namespace
}  // namespace mote
