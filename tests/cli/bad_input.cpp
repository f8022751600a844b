// Bad input gets a clear message and status 1.
#include <filesystem>

#include "cli/workplace.hpp"
#include "support/before_signature.hpp"

namespace mote {
namespace {

TEST_CASE_FIXTURE(Workplace, "a missing file is named") {
  CHECK(error_of("gone.mote") == "gone.mote: error: there is no such file, folder or bundled cart");
  CHECK(error_of("--map gone.png") == "gone.png: error: there is no such file");
  CHECK(error_of("game --replay gone.txt") == "gone.txt: error: there is no such file");
  CHECK(error_of("asm gone.txt -o out.png") == "gone.txt: error: there is no such file");
  CHECK(error_of("check .") == ".: error: this folder is not a cart: it has no main.mote");
}

TEST_CASE_FIXTURE(Workplace, "a file that is not a PNG is refused as a map and as a cart") {
  write("text.png", "These are only words.");
  for (const char* words : {"--map text.png", "text.png"}) {
    const std::string error = error_of(words);
    CHECK(error.starts_with("text.png: error: "));
    CHECK(mentions(error, "not a PNG"));
  }
  write("game.p8", "pico-8 cartridge");
  CHECK(mentions(run("game.p8").errors, "a cart is a folder"));
}

TEST_CASE_FIXTURE(Workplace, "every command that compiles gives a syntax error's place and line") {
  write("game/main.mote", "fn init() {\n    var x = = 1\n}\n");
  for (const char* words : {"run game --headless", "check game", "test game", "disasm game", "build game -o out.png"}) {
    const Outcome outcome = run(words);
    CAPTURE(words);
    CHECK(outcome.status == 1);
    CHECK(outcome.errors.starts_with("game/main.mote:2:13: error: "));
    CHECK(mentions(outcome.errors, "var x = = 1"));
  }
  CHECK_FALSE(has("out.png"));
}

TEST_CASE_FIXTURE(Workplace, "an endless loop is a fault at its line, and the commit and recording before it stay") {
  write("game/main.mote", "save var score: int\nfn init() {\n  score = 7\n  commit()\n  while true {}\n}\n");
  const std::string error = error_of("game --headless --save-dir saves --record run.txt");
  CHECK(error.starts_with("game/main.mote:5:"));
  CHECK(mentions(error, "stuck"));
  CHECK(before_signature(read("run.txt")).ends_with("\n1 -\n"));
  write("game/main.mote", counter_cart);
  CHECK(output_of("game --headless --frames 1 --save-dir saves") == "score 7\n");
}

TEST_CASE_FIXTURE(Workplace, "a bad replay is refused before the cart runs") {
  write("press.txt", "1 a\n2 jump\n");
  const Outcome outcome = run("game --headless --replay press.txt");
  CHECK(outcome.status == 1);
  CHECK(outcome.errors.starts_with("press.txt:2:3: error: "));
  CHECK(outcome.output == "");
}

TEST_CASE_FIXTURE(Workplace, "text that was saved as UTF-16 is refused for that, and a no-break space is a space") {
  write("wide.txt", std::string("\xFF\xFE#\0", 4));
  write("wide/main.mote", "");
  write("wide/cart.toml", read("wide.txt"));
  for (const char* words : {"sound wide.txt", "check wide", "game --replay wide.txt", "map pack wide.txt -o a.png"}) {
    CHECK(mentions(error_of(words), "which is UTF-8 text"));
  }
  write("pasted.txt", "2\u00a0-\n1\u00a0a\u00a0\n");
  CHECK(output_of("game --headless --events --replay pasted.txt") == "score 0\n2 scored 1\n");
}

}  // namespace
}  // namespace mote
