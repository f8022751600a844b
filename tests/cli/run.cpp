// `mote run` without a window: what ends a run, what it prints and what it writes.
#include <csignal>

#include "cli/workplace.hpp"
#include "formats/pictures/png_reader.hpp"
#include "platform/files.hpp"
#include "support/before_signature.hpp"

namespace mote {
namespace {

TEST_CASE_FIXTURE(Workplace, "prints always show, and events with their frames when asked for") {
  CHECK(output_of("run game --headless --replay press.txt") == "score 0\n");
  CHECK(output_of("run game --headless --replay press.txt --events") == "score 0\n2 scored 1\n");
}

TEST_CASE_FIXTURE(Workplace, "a headless run ends with its replay unless --frames says otherwise") {
  write("count.mote", "fn update() { print(\"{frame()}\") }");
  CHECK(output_of("count.mote --headless --replay press.txt") == "0\n1\n2\n3\n4\n");
  CHECK(output_of("count.mote --headless --replay press.txt --frames 2") == "0\n1\n");
  CHECK(output_of("count.mote --headless --replay press.txt --frames 6") == "0\n1\n2\n3\n4\n5\n");
}

TEST_CASE_FIXTURE(Workplace, "with nothing else to end it, a headless run goes on until the cart quits") {
  write("long.mote", "fn update() {\n    if frame() == 5000 {\n        print(\"end\")\n        quit()\n    }\n}");
  CHECK(output_of("long.mote --headless") == "end\n");
}

TEST_CASE_FIXTURE(Workplace, "--until fails when the frames or the replay run out first") {
  CHECK(output_of("game --headless --replay press.txt --until scored --frames 3") == "score 0\n");
  CHECK(error_of("game --headless --replay press.txt --until scored --frames 2") ==
        "mote: error: the event `scored` did not happen in 2 frames");
  CHECK(error_of("game --headless --replay press.txt --until won") ==
        "mote: error: the event `won` did not happen in 5 frames");
}

TEST_CASE_FIXTURE(Workplace, "the hash is the last line, and follows the seed, which is 0 unless given") {
  const std::string output = output_of("game --headless --frames 9 --hash");
  CHECK(output.size() == std::string_view("score 0\n0123456789abcdef\n").size());
  CHECK(output_of("game --headless --frames 9 --hash --seed 0") == output);
  CHECK(output_of("game --headless --frames 9 --hash --seed 1") != output);
}

TEST_CASE_FIXTURE(Workplace, "a bot's recording plays back to the same hash, unless --seed overrules it") {
  const std::string output = output_of("game --headless --autoplay --frames 50 --seed 5 --record bot.txt --hash");
  CHECK(output_of("game --headless --replay bot.txt --hash") == output);
  CHECK(output_of("game --headless --replay bot.txt --hash --seed 6") != output);
}

TEST_CASE_FIXTURE(Workplace, "a screenshot is the last frame, and a WAV has every frame's samples") {
  write("game/cart.toml", R"(palette = ["#000000", "#123456", "#000002", "#000003", "#000004", "#000005", "#000006",
      "#000007", "#000008", "#000009", "#00000a", "#00000b", "#00000c", "#00000d", "#00000e", "#00000f"])");
  output_of("game --headless --replay press.txt --screenshot last.png --wav sound.wav");
  const Image image = decode_png("last.png", as_bytes(read("last.png")));
  CHECK(image.size == ImageSize{128, 128});
  CHECK(image.pixels.at(0).color == 0x123456);
  CHECK(before_signature(read("sound.wav")).size() == 44 + 5 * (44100 / 60) * 2);
}

TEST_CASE_FIXTURE(Workplace, "frames over the budget get one note, and are no failure") {
  write("slow.mote", "fn update() { while cycles_used() < 2500000 {} }");
  const Outcome outcome = run("slow.mote --headless --frames 3");
  CHECK(outcome.status == 0);
  CHECK(outcome.errors.starts_with("mote: note: 3 of 3 frames went over the budget"));
  CHECK(outcome.errors.find('\n') + 1 == outcome.errors.size());
}

TEST_CASE_FIXTURE(Workplace, "a signal ends a run with its recording and its last commit written") {
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    const std::string saves = " --save-dir saves" + std::to_string(signal);
    Process process(invocation("game --headless --autoplay --events --hash --record bot.txt" + saves));
    REQUIRE(eventually([&] { return mentions(process.output(), "scored 3"); }));
    process.send(signal);
    const Outcome outcome = process.wait();
    CHECK(outcome.status == 0);
    CHECK(output_of("game --headless --events --hash --replay bot.txt") == outcome.output);
    const std::string last = outcome.output.substr(outcome.output.rfind("scored ") + 7);
    CHECK(output_of("game --headless --frames 1" + saves) == "score " + last.substr(0, last.find('\n') + 1));
  }
}

TEST_CASE_FIXTURE(Workplace, "a run ends when nobody reads its output any more") {
  const Outcome outcome = run_process(
      {{"sh", "-c", "\"$0\" game --headless --autoplay --events --record bot.txt | head -n 1", MOTE_PROGRAM}, path()});
  CHECK(outcome.output == "score 0\n");
  CHECK(has("bot.txt"));
}

TEST_CASE_FIXTURE(Workplace, "--gif writes the run at its own speed, and replaces only a GIF of its own") {
  output_of("game --headless --frames 2 --gif run.gif");
  output_of("game --headless --replay press.txt --frames 60 --gif run.gif");
  CHECK(run_process({{"identify", "-format", "%T ", "run.gif"}, path()}).output == "3 97 ");
  write("theirs.gif", "GIF89a and so on");
  CHECK(error_of("game --headless --frames 1 --gif theirs.gif") ==
        "theirs.gif: error: this file is not signed as an output of Mote, so it will not be replaced");
}

TEST_CASE_FIXTURE(Workplace, "--state starts from a save state, and a recording of that run needs no other file") {
  const std::string samples = MOTE_SOURCE_DIR "/tests/tools/samples/";
  const auto run_tally = [&](const std::string& words) {
    Invocation tally = invocation("--headless --hash " + words);
    tally.arguments.push_back(samples + "tally");
    return run_process(tally);
  };
  write("a.state", run_process({{"cat", samples + "tally-1.state"}}).output);
  const Outcome first = run_tally("--state a.state --replay press.txt --record again.txt");
  CHECK(mentions(first.output, "score 1\nscore 1\nscore 2\n"));
  CHECK(run_tally("--replay again.txt").output.ends_with(first.output));
  CHECK(error_of("game --headless --state a.state") == "a.state: error: this state is of another cart, `Tally`");
  CHECK(error_of("game --headless --state press.txt") == "press.txt: error: this is not a save state");
}

}  // namespace
}  // namespace mote
