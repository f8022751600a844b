// A stranger's text cannot steer the terminal, and its output cannot stall a window or fill the disk.
#include <csignal>
#include <filesystem>

#include "cli/forged_cart.hpp"
#include "formats/stored/state_file.hpp"
#include "support/map_cart.hpp"

namespace mote {
namespace {

// Escape, carriage return, delete, C1's control sequence introducer as UTF-8 and as a byte, and right-to-left override.
constexpr std::array<std::string_view, 6> steering_parts{
    "\x1B", "\r", "\x7F", "\xC2\x9B", "\x9B", "\xE2\x80\xAE"};  // NOLINT(misc-misleading-bidirectional)
constexpr std::string_view steering_literal = R"("\x1b\x0d\x7f\xc2\x9b\x9b\xe2\x80\xae")";

struct Terminal : Workplace {
  Terminal() {
    for (const std::string_view part : steering_parts) {
      steering += part;
    }
  }

  // The text must reach the terminal, and harmlessly.
  static void check_shown(const Outcome& outcome, std::string_view shown = R"(\x1b\x0d\x7f\x9b\x9b\u202e)") {
    const std::string all = outcome.output + outcome.errors;
    INFO(all);
    CHECK(mentions(all, shown));
    for (const std::string_view part : steering_parts) {
      CHECK_FALSE(mentions(all, part));
    }
  }

  void write_source(std::string source) {
    for (size_t at = 0; (at = source.find("TEXT")) != std::string::npos;) {
      source.replace(at, 4, steering_literal);
    }
    write("game/main.mote", source);
  }

  std::string steering;
};

TEST_CASE_FIXTURE(Terminal, "what a cart's code says cannot steer the terminal") {
  write_map_cart(*this, "#");
  const std::initializer_list<std::pair<const char*, const char*>> cases{
      {"fn init() { print(TEXT) }", "game --headless --frames 1"},
      {"fn init() { event(TEXT) }", "game --headless --frames 1 --events"},
      {"fn init() { fail(TEXT) }", "game --headless --frames 1"},
      {"fn init() { assert(frame() > 0, TEXT) }", "profile game"},
      {"fn configure() { setting(\"a\", TEXT) }", "game --headless --set help"},
      {"fn check_map() { map_error(TEXT) }", "check game"},
      {"fn check_map() { print(TEXT) }", "map check game/world.png --cart game"},
      {"test TEXT {}", "test game"},
      {"test \"a\" { assert_screen(TEXT) }\ntest \"b\" { print(TEXT) }", "test game"},
      {"import TEXT as a", "check game"}};
  for (const auto& [source, words] : cases) {
    write_source(source);
    check_shown(run(words));
  }
}

TEST_CASE_FIXTURE(Terminal, "the name of a file and a quoted line cannot steer the terminal") {
  write("odd/" + steering + ".mote", "fn  init() {}");
  check_shown(run("fmt odd"));
  write("game/main.mote", "fn init() { oops() } // \x1B\xC2\x9B");
  check_shown(run("check game"), R"(// \x1b\x9b)");
  write("press.txt", "1 \x1B\x9B");
  check_shown(run("starter --headless --replay press.txt"), R"(1 \x1b\x9b)");
  write("game/cart.toml", R"(title = "\u202e")");
  CHECK(mentions(error_of("check game"), "a title is one line of plain text"));
}

TEST_CASE_FIXTURE(Terminal, "the names inside a packed cart or a state cannot steer the terminal") {
  write_map_cart(*this, "#");
  write("game/main.mote", "fn update() { assert(frame() < 2) }");
  forge_cart(*this, [&](Cart& cart) {
    std::fill(cart.program.files.begin(), cart.program.files.end(), steering);
    cart.legend[1].help = steering;
  });
  for (const char* words : {"forged.png --headless", "profile forged.png", "map legend --cart forged.png"}) {
    check_shown(run(words));
  }
  check_shown(run("disasm forged.png"), R"(\x7f\xc2\x9b\x9b\xe2\x80\xae)");

  Cart cart = unpack_cart("honest.png", as_bytes(read("honest.png"))).cart;
  cart.program.system_calls.push_back(steering);
  write("a.state", as_text(encode_state({to_bytes(cart)})));
  check_shown(run("game --headless --state a.state"));
}

// Each frame prints 4 MB, in lines of 1,000 bytes.
struct Flood : Workplace {
  Flood() {
    write("alsa", "pcm.!default { type hw; card 99 }\n");
    write("flood.mote", "fn update() { for i in 0..4000 { print(\"" + std::string(999, '*') + "\") } }");
  }

  [[nodiscard]] Invocation in_window(const std::string& script) const {
    Invocation shell = invocation("");
    shell.arguments = {"sh", "-c", script, MOTE_PROGRAM};
    shell.environment.insert(shell.environment.end(), {"SDL_VIDEODRIVER=dummy", "ALSA_CONFIG_PATH=" + *this / "alsa"});
    return shell;
  }
};

TEST_CASE_FIXTURE(Flood, "a window plays to its end and writes its files while nobody reads its output") {
  Process shell(
      in_window("\"$0\" flood.mote --frames 5 --record run.txt --hash 2>&1 | "
                "{ until [ -e read ]; do sleep 0.02; done; grep -v '^[*]'; }"));
  CHECK(eventually([&] { return mentions(read("run.txt"), "\n5 -\n# Mote replay "); }));
  write("read", "");
  const std::string output = shell.wait().output;
  CHECK(mentions(output, "8 MiB of output were waiting to be read, so some is left out"));
  const std::string hash = run("flood.mote --headless --replay run.txt --hash").output;
  CHECK(hash.size() == 5 * 4'000'000 + 17);
  CHECK(output.ends_with(hash.substr(hash.size() - 17)));
}

TEST_CASE_FIXTURE(Flood, "a window prints 64 MiB at most") {
  Process shell(in_window("exec \"$0\" flood.mote >out.txt"));
  CHECK(eventually([&] { return mentions(shell.errors(), "the output has reached 64 MiB"); }));
  shell.send(SIGINT);
  CHECK(shell.wait().status == 0);
  CHECK(std::filesystem::file_size(*this / "out.txt") < (64U << 20) + 1000);
}

}  // namespace
}  // namespace mote
