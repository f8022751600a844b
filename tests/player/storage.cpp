// Saves, states and settings when two consoles share them, or when they are damaged or cannot be written.
#include <doctest/doctest.h>

#include <filesystem>

#include "formats/stored/save_file.hpp"
#include "platform/background_save.hpp"
#include "platform/files.hpp"
#include "player/storage/kept_settings.hpp"
#include "player/storage/progress.hpp"
#include "player/storage/settings_text.hpp"
#include "player/storage/state_slots.hpp"
#include "support/temporary_folder.hpp"
#include "tools/source_cart.hpp"

namespace mote {
namespace {

using FileNames = std::vector<std::string>;

struct SharedSave : TemporaryFolder {
  StoredSave start_console() {
    StoredSave console(storage, {"game"}, [this](const Diagnostic& notice) { told.push_back(notice.file); });
    console.load(blank);
    return console;
  }
  [[nodiscard]] Commit with_score(uint8_t score, uint8_t option = 0) const {
    SaveData save = blank;
    save.at(0).bytes.at(0) = score;
    save.at(0).bytes.at(4) = option;
    return {save};
  }
  [[nodiscard]] SaveData stored(const std::string& file = "game.save") const {
    return std::get<SaveData>(decode_save(as_bytes(read(file))));
  }
  [[nodiscard]] int score_in(const std::string& file) const { return stored(file).at(0).bytes.at(0); }
  std::vector<int> earlier_scores() {
    std::vector<int> scores;
    for (const EarlierSave& earlier : start_console().earlier_saves()) {
      scores.push_back(earlier.save.at(0).bytes.at(0));
    }
    return scores;
  }

  DiskStorage storage{path()};
  SaveData blank =
      untouched_save(cart_from_source("struct Game { score: int, option: int }\nsave var game: Game").cart);
  FileNames told;
};

TEST_CASE_FIXTURE(SharedSave, "two consoles that save in turns keep the last save of each, and each says so once") {
  StoredSave first = start_console();
  StoredSave second = start_console();
  for (uint8_t round = 1; round <= 5; ++round) {
    first.write(with_score(round));
    second.write(with_score(100 + round));
    CHECK(score_in("game.save") == 100 + round);
    CHECK(earlier_scores().at(0) == round);
  }
  second.write(with_score(200));
  CHECK(earlier_scores() == std::vector{5});
  CHECK(told.size() == 2);
}

TEST_CASE_FIXTURE(SharedSave, "a third console pushes out neither of the others' saves") {
  std::array consoles{start_console(), start_console(), start_console()};
  for (const uint8_t score : {1, 2, 3, 4}) {
    consoles.at(score % 3).write(with_score(score));
  }
  CHECK(score_in("game.save") == 4);
  CHECK(earlier_scores() == std::vector{3, 2});
}

TEST_CASE_FIXTURE(SharedSave,
                  "a console that changes only an option keeps the other's game, and the other keeps that") {
  StoredSave playing = start_console();
  StoredSave idle = start_console();
  playing.write(with_score(7));
  idle.write(with_score(0, 1));
  CHECK(stored() == with_score(7, 1).save);
  playing.write(with_score(8));
  CHECK(stored() == with_score(8, 1).save);
  idle.write(with_score(0, 2));
  CHECK(stored() == with_score(8, 2).save);
  CHECK(earlier_scores().empty());
  CHECK(told.empty());
}

TEST_CASE_FIXTURE(SharedSave, "the last ten saves that were set aside are kept, the latest first") {
  StoredSave console = start_console();
  for (uint8_t score = 1; score <= 13; ++score) {
    console.write({with_score(score).save, AsideReason::rewind});
  }
  CHECK(earlier_scores() == std::vector{12, 11, 10, 9, 8, 7, 6, 5, 4, 3});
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
  DiskStorage storage(folder.path());
  JobQueue jobs;
  StateSlots slots(storage, jobs);
  for (const char* replay : {"first", "second"}) {
    slots.save({"game"}, 0, {.replay = replay});
  }
  folder.write("game.1.state", "noise");
  slots.save({"game"}, 0, {.replay = "third"});
  CHECK(slots.read({"game"}, 0, false).state.replay == "third");
  CHECK(slots.read({"game"}, 0, true).state.replay == "first");
  CHECK(folder.read("game.1.state.unreadable") == "noise");
}

TEST_CASE("two consoles that change different settings keep both changes") {
  const TemporaryFolder folder;
  NoticeBoard notices;
  DiskStorage storage(folder.path());
  KeptSettings first(settings_as_text(storage), notices);
  KeptSettings second(settings_as_text(storage), notices);
  first.current().volume = 2;
  first.store({});
  second.current().full_screen = true;
  second.store({});
  CHECK(settings_as_text(storage).load() == Settings{.volume = 2, .full_screen = true});
}

TEST_CASE("a setting that cannot be stored is said, and tried again until it is") {
  TemporaryFolder home;
  NoticeBoard notices;
  DiskStorage storage(home / "config");
  KeptSettings settings(settings_as_text(storage), notices);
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
  CHECK(settings_as_text(storage).load().volume == 2);
}

}  // namespace
}  // namespace mote
