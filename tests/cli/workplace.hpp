// A temporary folder in which the real program runs, with no display and a home of its own.
#pragma once

#include <doctest/doctest.h>

#include <sstream>
#include <string>

#include "support/process.hpp"

namespace mote {

// It prints its score as it starts. Each press of A scores and commits.
inline constexpr std::string_view counter_cart = R"(
save var score: int
var dice = 0
fn init() { print("score {score}") }
fn update() {
    dice = random(1000000)
    if pressed(.a) {
        score += 1
        commit()
        event("scored {score}")
    }
}
fn draw() { clear(score) }
fn autoplay() -> int { return frame() % 2 * bit(.a) }
)";

class Workplace : public TemporaryFolder {
 public:
  // With the cart `game`, and the replay `press.txt`, which presses A in the third of its five frames.
  Workplace() {
    write("game/main.mote", counter_cart);
    write("game/cart.toml", "id = \"counter\"\n");
    write("press.txt", "2 -\n1 a\n2 -\n");
  }

  // `words` are split at spaces.
  [[nodiscard]] Invocation invocation(const std::string& words) const {
    Invocation result{{MOTE_PROGRAM},
                      path(),
                      {"HOME=" + path(), "XDG_DATA_HOME", "XDG_CONFIG_HOME", "XDG_RUNTIME_DIR", "DISPLAY",
                       "WAYLAND_DISPLAY", "SDL_VIDEODRIVER"}};
    std::istringstream stream(words);
    for (std::string word; stream >> word;) {
      result.arguments.push_back(word);
    }
    return result;
  }

  [[nodiscard]] Outcome run(const std::string& words) const { return run_process(invocation(words)); }

  // The output of a command that must succeed and have nothing to complain of.
  std::string output_of(const std::string& words) const {  // NOLINT(modernize-use-nodiscard): some only write files
    const Outcome outcome = run(words);
    CAPTURE(words);
    CHECK(outcome.errors == "");
    CHECK(outcome.status == 0);
    return outcome.output;
  }

  // The first line of the messages of a command that must end with `status`.
  [[nodiscard]] std::string error_of(const std::string& words, int status = 1) const {
    const Outcome outcome = run(words);
    CAPTURE(words);
    CHECK(outcome.status == status);
    return outcome.errors.substr(0, outcome.errors.find('\n'));
  }
};

inline bool mentions(std::string_view text, std::string_view part) { return text.find(part) != std::string_view::npos; }

}  // namespace mote
