// What the desktop loop shows and when, seen from inside its process.
#include <doctest/doctest.h>

#include <algorithm>
#include <filesystem>

#include "desktop/loop_rig.hpp"
#include "formats/stored/replay_text.hpp"
#include "player/input/keys.hpp"
#include "player/screen/ink_painter.hpp"

namespace mote {
namespace {

struct WatchedLoop : LoopRig {
  void lose_focus() {
    act([] { push({.window = {.type = SDL_WINDOWEVENT, .event = SDL_WINDOWEVENT_FOCUS_LOST}}); });
  }
  void await_notice() {
    await([] {
      const std::vector<Rgb> column = shown_column();
      return std::count(column.begin(), column.end(), ink_colors[ink::accent]) > 0;
    });
  }
};

TEST_CASE_FIXTURE(WatchedLoop, "a key that is tapped after one picture shows in the very next") {
  // Red and green count the frames, and blue the presses.
  const std::string cart = home.write("echo.mote", R"(
var presses = 0
fn update() { if pressed(.a) { presses += 1 } }
fn draw() { banks[0][1] = frame() << 8 | presses; clear(1) }
)");
  Rgb seen = 0;
  const auto await_next_picture = [&] {
    await([&] { return seen = shown_column().at(0), true; });
    await([&] { return shown_column().at(0) != seen; });
  };
  for (Rgb presses = 1; presses <= 5; ++presses) {
    await_next_picture();
    await([] { return push_tap(SDL_SCANCODE_Z), true; });
    await_next_picture();
    await([presses] {
      CHECK((shown_column().at(0) & 0xFF) == presses);
      return true;
    });
  }
  CHECK(play(cart));
}

TEST_CASE_FIXTURE(WatchedLoop, "without the keyboard a bot plays on") {
  lose_focus();
  uint32_t before = 0;
  act([&] { before = frame(); });
  act([&] { CHECK(frame() > before); });
  CHECK(play(home.write("bot.mote", "fn autoplay() -> int { return 0 }"), {.script = {.autoplay = true}}));
}

TEST_CASE_FIXTURE(WatchedLoop, "without the keyboard a replay plays to its end, and the game then waits") {
  constexpr uint32_t length = 30;
  lose_focus();
  await([&] { return frame() >= length; });
  act([] {});
  act([&] { CHECK(frame() < length + Pacer::max_catch_up); });
  CHECK(play({}, {.script = {.replay = parse_replay("idle", std::to_string(length) + " -")}}));
}

TEST_CASE_FIXTURE(WatchedLoop, "a save that fails in the middle of a game is said on the screen") {
  act([&] {
    std::filesystem::remove(home / "saves");
    home.write("saves", "a file is in the way");
    push_tap(SDL_SCANCODE_Z);
  });
  await_notice();
  CHECK(play(home.write("saver.mote", "save var best = 0\nfn update() { if pressed(.a) { best = 1; commit() } }")));
  CHECK_FALSE(slot->finish_saving());
}

TEST_CASE_FIXTURE(WatchedLoop, "a damaged save is said on the screen") {
  home.write("game/cart.toml", "id = \"game\"");
  home.write("game/main.mote", "save var best = 0");
  home.write("saves/game.save", "noise");
  await_notice();
  CHECK(play(home / "game"));
}

TEST_CASE_FIXTURE(WatchedLoop, "the picture comes back after the graphics driver has lost its textures") {
  act([] { push({.type = SDL_RENDER_DEVICE_RESET}); });
  act([] { CHECK(shown_column().at(0) == 0xFFFFFF); });
  CHECK(play(home.write("white.mote", "fn draw() { clear(7) }")));
}

TEST_CASE("a key has the name in the settings file that SDL gives it, as in the first release") {
  for (int code = SDL_SCANCODE_A; code < SDL_NUM_SCANCODES; ++code) {
    const char* name = SDL_GetScancodeName(static_cast<SDL_Scancode>(code));
    if (SDL_GetScancodeFromName(name) == code) {
      CHECK(key_name(static_cast<Key>(code)) == name);
    }
  }
}

}  // namespace
}  // namespace mote
