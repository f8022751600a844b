// Saves, states and settings when two consoles share them, or when they are damaged or cannot be written.
#include <doctest/doctest.h>

#include <filesystem>

#include "formats/stored/save_file.hpp"
#include "platform/files.hpp"
#include "player/storage/kept_settings.hpp"
#include "player/storage/save_folder.hpp"
#include "player/storage/state_slots.hpp"
#include "support/temporary_folder.hpp"
#include "tools/source_cart.hpp"

namespace mote {
namespace {

using FileNames = std::vector<std::string>;

struct SharedSave : TemporaryFolder {
  StoredSave start_console() {
    StoredSave console(path(), "game", [this](const Diagnostic& notice) { told.push_back(notice.file); });
    console.load();
    return console;
  }
  [[nodiscard]] SaveData with_score(uint8_t score) const {
    SaveData save = blank;
    save.at(0).bytes.at(0) = score;
    return save;
  }
  [[nodiscard]] int score_in(const std::string& file) const {
    return std::get<SaveData>(decode_save(as_bytes(read(file)))).at(0).bytes.at(0);
  }

  LoadedCart loaded = cart_from_source("save var score: int");
  SaveData blank = capture_save(loaded.cart->program, power_on(loaded.cart, 0).ram);
  FileNames told;
};

TEST_CASE_FIXTURE(SharedSave, "two consoles that save in turns keep the last save of each, and each says so once") {
  StoredSave first = start_console();
  StoredSave second = start_console();
  for (uint8_t round = 1; round <= 5; ++round) {
    first.write(with_score(round));
    second.write(with_score(100 + round));
    CHECK(score_in("game.save") == 100 + round);
    CHECK(score_in("game.save.other") == round);
  }
  second.write(with_score(200));
  CHECK(score_in("game.save.other") == 5);
  CHECK(list() == FileNames{"game.save", "game.save.other", "game.save.previous"});
  CHECK(told == FileNames(2, *this / "game.save.other"));
}

TEST_CASE_FIXTURE(SharedSave, "a third console pushes out neither of the others' saves") {
  std::array consoles{start_console(), start_console(), start_console()};
  for (const uint8_t score : {0, 1, 2, 3}) {
    consoles.at(score % 3).write(with_score(score));
  }
  CHECK(score_in("game.save") == 3);
  CHECK(score_in("game.save.other") == 2);
  CHECK(score_in("game.save.other-2") == 1);
}

TEST_CASE_FIXTURE(SharedSave, "consoles that run one after the other set nothing aside") {
  start_console().write(with_score(1));
  start_console().write(with_score(2));
  CHECK(told.empty());
}

TEST_CASE_FIXTURE(SharedSave, "a save that is damaged during play is set aside, and spares the one before") {
  StoredSave console = start_console();
  console.write(with_score(1));
  console.write(with_score(2));
  write("game.save", "noise");
  console.write(with_score(3));
  CHECK(score_in("game.save") == 3);
  CHECK(score_in("game.save.previous") == 1);
  CHECK(read("game.save.damaged") == "noise");
  CHECK(told == FileNames{*this / "game.save.damaged"});
}

TEST_CASE("a few commits are written at once, and an endless run of them slowly") {
  const Instant start{std::chrono::hours(1)};
  const auto writes_within = [&](std::chrono::seconds time, size_t bytes) {
    WriteAllowance allowance;
    int writes = 0;
    for (Instant now = start; now <= start + time; now = std::max(now, allowance.spend(now, bytes))) {
      ++writes;
    }
    return writes;
  };
  CHECK(writes_within(std::chrono::seconds(0), 1000) == 5);
  CHECK(writes_within(std::chrono::hours(1), 1000) == 5 + 3600 / 3);
  CHECK(writes_within(std::chrono::hours(1), 1U << 20) == 1 + (3600 + 12) / (3 + 16));
}

TEST_CASE("saving over a state that cannot be read sets it aside, and spares the older one") {
  TemporaryFolder folder;
  StateSlots slots(folder.path());
  for (const char* replay : {"first", "second"}) {
    slots.save("game", 0, {.replay = replay});
  }
  slots.jobs().wait();
  folder.write("game.1.state", "noise");
  slots.save("game", 0, {.replay = "third"});
  CHECK(slots.read("game", 0, false).state.replay == "third");
  CHECK(slots.read("game", 0, true).state.replay == "first");
  CHECK(folder.read("game.1.state.unreadable") == "noise");
}

TEST_CASE("two consoles that change different settings keep both changes") {
  const TemporaryFolder folder;
  NoticeBoard notices;
  KeptSettings first(folder.path(), notices);
  KeptSettings second(folder.path(), notices);
  first.current().volume = 2;
  first.store({});
  second.current().full_screen = true;
  second.store({});
  CHECK(load_settings(folder.path()) == Settings{.volume = 2, .full_screen = true});
}

TEST_CASE("a setting that cannot be stored is said, and tried again until it is") {
  TemporaryFolder home;
  NoticeBoard notices;
  KeptSettings settings(home / "config", notices);
  home.write("config", "a file is in the way");
  const Instant start{std::chrono::hours(1)};
  settings.current().volume = 2;
  settings.store(start);
  notices.update(start);
  CHECK(notices.shown() == "The settings cannot be saved");
  std::filesystem::remove(home / "config");
  settings.store(start + frame_period);
  CHECK_FALSE(home.has("config"));
  settings.store(start + KeptSettings::retry);
  CHECK(load_settings(home / "config").volume == 2);
}

}  // namespace
}  // namespace mote
