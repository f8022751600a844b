// Progress on disk, from one launch to the next.
#include <csignal>
#include <filesystem>

#include "cli/workplace.hpp"
#include "formats/stored/file_header.hpp"
#include "platform/files.hpp"

namespace mote {
namespace {

using Names = std::vector<std::string>;

constexpr const char* score_once = "game --headless --replay press.txt --save-dir saves";
constexpr const char* only_look = "game --headless --frames 1 --save-dir saves";

TEST_CASE_FIXTURE(Workplace, "progress is there at the next launch, and the save before it is kept") {
  CHECK(output_of(score_once) == "score 0\n");
  CHECK(list("saves") == Names{"counter.save"});
  const std::string first = read("saves/counter.save");
  CHECK(output_of(score_once) == "score 1\n");
  CHECK(output_of(only_look) == "score 2\n");
  CHECK(read("saves/counter.save.previous") == first);
}

TEST_CASE_FIXTURE(Workplace, "a headless run saves in memory only, unless it is given a folder") {
  const Names before = list();
  write("press.txt", "1 a\nrestart\n1 -\n");
  CHECK(output_of("game --headless --replay press.txt") == "score 0\nscore 1\n");
  CHECK(list() == before);
}

TEST_CASE_FIXTURE(Workplace, "a recording starts from the save that it was made with") {
  output_of(score_once);
  output_of(std::string(score_once) + " --record run.txt");
  CHECK(output_of("game --headless --replay run.txt") == "score 1\n");
}

TEST_CASE_FIXTURE(Workplace, "a commit that changes nothing writes nothing") {
  output_of(score_once);
  const auto written = std::filesystem::last_write_time(*this / "saves/counter.save");
  write("game/main.mote", "save var score: int\nfn update() { commit() }");
  output_of("game --headless --frames 100 --save-dir saves");
  CHECK(list("saves") == Names{"counter.save"});
  CHECK((std::filesystem::last_write_time(*this / "saves/counter.save") == written));
}

TEST_CASE_FIXTURE(Workplace, "of many quick commits the last is always stored") {
  output_of("game --headless --autoplay --frames 2000 --save-dir saves");
  CHECK(output_of(only_look) == "score 1000\n");
}

TEST_CASE_FIXTURE(Workplace, "a commit reaches the disk while the cart runs, so a crash does not lose it") {
  write("crash.mote", "save var runs: int\nfn init() {\n  runs += 1\n  commit()\n  print(\"run {runs}\")\n}");
  Process process(invocation("crash.mote --headless --save-dir saves"));
  REQUIRE(eventually([&] { return !list("saves").empty() && list("saves").back().ends_with(".save"); }));
  process.send(SIGKILL);
  process.wait();
  CHECK(output_of("crash.mote --headless --frames 1 --save-dir saves") == "run 2\n");
}

TEST_CASE_FIXTURE(Workplace, "a damaged save is set aside, and the one before takes its place") {
  output_of(score_once);
  output_of(score_once);
  const std::string damaged = read("saves/counter.save").substr(0, 20);
  write("saves/counter.save", damaged);
  const Outcome outcome = run(only_look);
  CHECK(outcome.status == 0);
  CHECK(outcome.output == "score 1\n");
  CHECK(outcome.errors.starts_with("saves/counter.save: warning: the save is damaged"));
  CHECK(output_of(only_look) == "score 1\n");

  write("saves/counter.save", "");
  write("saves/counter.save.previous", "noise");
  CHECK(run(score_once).output == "score 0\n");
  CHECK(read("saves/counter.save.damaged") == damaged);
  CHECK(list("saves") ==
        Names{"counter.save", "counter.save.damaged", "counter.save.damaged-2", "counter.save.previous.damaged"});
}

TEST_CASE_FIXTURE(Workplace, "deleting a save starts a new game") {
  output_of(score_once);
  output_of(score_once);
  std::filesystem::remove(*this / "saves/counter.save");
  CHECK(output_of(only_look) == "score 0\n");
}

TEST_CASE_FIXTURE(Workplace, "a save from a newer version is never replaced") {
  output_of(score_once);
  const std::string magic = read("saves/counter.save").substr(0, 8);
  const std::string newer(as_text(seal({magic, 1000}, as_bytes("from the future"))));
  write("saves/counter.save", newer);
  CHECK(mentions(error_of(score_once), "newer version"));
  CHECK(read("saves/counter.save") == newer);
  CHECK(list("saves") == Names{"counter.save"});
}

TEST_CASE_FIXTURE(Workplace, "with an unwritable save folder play goes on, and lost progress is status 1") {
  write("again.txt", "1 a\nrestart\n1 a\n");
  const Outcome outcome = run("game --headless --replay again.txt --save-dir press.txt/saves");
  CHECK(outcome.status == 1);
  CHECK(outcome.output == "score 0\nscore 1\n");
  CHECK(mentions(outcome.errors, "press.txt/saves: error: could not save: Not a directory"));
  CHECK(error_of("game --headless --frames 1 --save-dir press.txt/saves", 0) ==
        "press.txt/saves: warning: progress cannot be saved: Not a directory");
}

}  // namespace
}  // namespace mote
