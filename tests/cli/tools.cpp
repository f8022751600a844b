// The commands that work on a cart without playing it: list, check, test, build, asm and disasm.
#include "cli/workplace.hpp"
#include "formats/pictures/png_reader.hpp"
#include "platform/files.hpp"

namespace mote {
namespace {

constexpr std::string_view tested_cart = R"(var count = 0
fn init() { count += 1 }
test "starts after init" {
    count += 10
    assert(count == 11)
}
test "is wrong" {
    assert(count == 2)
}
test "starts afresh" {
    assert(count == 1)
}
)";

TEST_CASE_FIXTURE(Workplace, "every listed cart is there by its name, from any folder") {
  std::istringstream lines(output_of("list"));
  CHECK(mentions(lines.str(), "corefall    Corefall\n"));
  for (std::string line; std::getline(lines, line);) {
    const std::string name = line.substr(0, line.find(' '));
    CHECK(output_of("check " + name) == name + ": ok\n");
  }
}

TEST_CASE_FIXTURE(Workplace, "a folder with a bundled cart's name comes first only if it is a cart") {
  write("corefall/notes.txt", "");
  CHECK(output_of("corefall --headless --frames 1 --hash") == output_of("--headless --frames 1 --hash"));
  write("corefall/main.mote", counter_cart);
  CHECK(output_of("corefall --headless --frames 1") == "score 0\n");
}

TEST_CASE_FIXTURE(Workplace, "a warning goes to standard error, and changes neither the output nor the status") {
  write("idle/main.mote", "import easing\nfn init() { var idle = 1; print(\"{lerp(0, 2, 0.5)}\") }\n");
  for (const auto& [words, output] : {std::pair{"check idle", "idle: ok\n"},
                                      {"idle --headless --frames 1", "1\n"},
                                      {"test idle", "0 passed, 0 failed\n"},
                                      {"build idle -o idle.png", ""}}) {
    CHECK(error_of(words, 0) == "idle/main.mote:2:17: warning: `idle` is never used");
    CHECK(run(words).output == output);
  }
  CHECK(output_of("idle.png --headless --frames 1") == "1\n");
}

TEST_CASE_FIXTURE(Workplace, "each test runs on a fresh machine, and one failure is status 1") {
  write("tested.mote", tested_cart);
  const Outcome outcome = run("test tested.mote");
  CHECK(outcome.status == 1);
  CHECK(outcome.output == "ok      starts after init\nFAILED  is wrong\nok      starts afresh\n2 passed, 1 failed\n");
  CHECK(outcome.errors.starts_with("tested.mote:8:"));
}

TEST_CASE_FIXTURE(Workplace, "a filter picks tests by name, and must pick one") {
  write("tested.mote", tested_cart);
  CHECK(output_of("test tested.mote starts").ends_with("\n2 passed, 0 failed\n"));
  CHECK(error_of("test tested.mote ends") == "tested.mote: error: no test has `ends` in its name");
}

TEST_CASE_FIXTURE(Workplace, "a test that the cart quits out of has not passed") {
  write("quitter.mote", "fn update() { quit() }\ntest \"cut short\" {\n  advance()\n  assert(frame() == 9)\n}");
  CHECK(error_of("test quitter.mote").ends_with("error: the cart quit before this test had ended"));
}

TEST_CASE_FIXTURE(Workplace, "a packed cart plays its source's recordings, and shares its saves") {
  const std::string played =
      output_of("game --headless --autoplay --frames 4 --record run.txt --hash --save-dir saves");
  output_of("build game -o packed.png");
  CHECK(output_of("packed.png --headless --replay run.txt --hash") == played);
  CHECK(output_of("packed.png --headless --frames 1 --save-dir saves") == "score 2\n");
  CHECK(error_of("test packed.png") == "packed.png: error: a packed cart holds no tests");
}

TEST_CASE_FIXTURE(Workplace, "the same source packs to the same bytes wherever it lies") {
  write("here/main.mote", counter_cart);
  write("far/there/main.mote", counter_cart);
  output_of("build here -o here.png");
  output_of("build far/there -o there.png");
  CHECK((read("here.png") == read("there.png")));
}

TEST_CASE_FIXTURE(Workplace, "disassembly assembles into a cart that plays the same") {
  write("game.txt", output_of("disasm game"));
  output_of("asm game.txt -o again.png");
  CHECK(output_of("again.png --headless --replay press.txt --hash") ==
        output_of("game --headless --replay press.txt --hash"));
}

TEST_CASE_FIXTURE(Workplace, "assembly takes art, map and sound from another cart") {
  write("corefall.txt", output_of("disasm"));
  output_of("asm corefall.txt --assets corefall -o again.png");
  output_of("build -o built.png");
  CHECK((read("again.png") == read("built.png")));
}

TEST_CASE_FIXTURE(Workplace, "a folder's program may be assembly, and so may a lone file") {
  const std::string played = output_of("game --headless --replay press.txt --hash");
  write("low/main.asm", output_of("disasm game"));
  write("low/cart.toml", "title = \"Low\"\n");
  write("lone.ASM", read("low/main.asm"));
  for (const std::string cart : {"low", "low/main.asm", "low/cart.toml", "lone.ASM"}) {
    CHECK(output_of(cart + " --headless --replay press.txt --hash") == played);
  }
}

TEST_CASE_FIXTURE(Workplace, "mistakes and faults in a folder's assembly name the file by its path") {
  write("low/main.asm", "\nnonsense\n");
  CHECK(error_of("check low").starts_with("low/main.asm:2:1: error: "));
  write("low/main.asm", "fn init\n set r0, 0\n div r0, r0, r0\n ret r0\n");
  CHECK(error_of("low --headless --frames 1") == "low/main.asm:3:2: error: division by zero");
}

TEST_CASE_FIXTURE(Workplace, "the bundled cart in assembly is listed, and its ball goes where it is steered") {
  CHECK(mentions(output_of("list"), "embers      Embers\n"));
  write("steer.txt", "40 left+up\n");
  output_of("embers --headless --replay steer.txt --screenshot fire.png");
  const Image fire = decode_png("fire.png", as_bytes(read("fire.png")));
  CHECK(fire.at(64 - 40, 64 - 40).color == 0xffffff);
  CHECK(fire.at(64, 64).color != 0xffffff);
}

TEST_CASE_FIXTURE(Workplace, "a mistake in assembly is named with its line") {
  write("bad.txt", "\nnonsense\n");
  CHECK(error_of("asm bad.txt -o out.png").starts_with("bad.txt:2:1: error: "));
  CHECK_FALSE(has("out.png"));
}

}  // namespace
}  // namespace mote
