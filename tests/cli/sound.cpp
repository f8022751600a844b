// `mote sound`, as far as it needs no speakers.
#include <cstring>

#include "cli/workplace.hpp"
#include "desktop/pitch_meter.hpp"
#include "support/before_signature.hpp"

namespace mote {
namespace {

// At 120 quarter notes a minute, a whole note is two seconds.
constexpr std::string_view two_sounds = R"(
sound ping square release 500ms a4:250ms
sound anthem square a3:1 | loop a5:2 r:2 |
)";

struct SoundBench : Workplace {
  SoundBench() {
    write("game/sounds.txt", two_sounds);
    write("game/cart.toml", "sounds = [\"sounds.txt\"]\n");
  }

  [[nodiscard]] std::vector<float> samples_of(const std::string& words) const {
    constexpr size_t header_size = 44;
    output_of("sound " + words + " --wav out.wav");
    const std::string wav = before_signature(read("out.wav"));
    std::vector<int16_t> samples((wav.size() - header_size) / 2);
    std::memcpy(samples.data(), wav.data() + header_size, samples.size() * 2);
    return {samples.begin(), samples.end()};
  }
};

TEST_CASE_FIXTURE(SoundBench, "sounds are listed with their lengths, even while the cart does not compile") {
  write("game/main.mote", "fn (");
  const std::string listed = "ping     0.25 s\nanthem   4.00 s, loops from 2.00 s\n";
  CHECK(output_of("sound game") == listed);
  CHECK(output_of("sound game/sounds.txt") == listed);
}

TEST_CASE_FIXTURE(SoundBench, "a looping tune is rendered once through, with its last rest") {
  const std::vector<float> samples = samples_of("game anthem");
  REQUIRE(samples.size() == 4 * 44100);
  const auto second = [&](int number) {
    return measure_pitch({samples.begin() + number * 44100, samples.begin() + (number + 1) * 44100}, 44100);
  };
  CHECK(second(0).hertz == doctest::Approx(220).epsilon(0.005));
  CHECK(second(2).hertz == doctest::Approx(880).epsilon(0.005));
  CHECK(second(3).periods < 10);
}

TEST_CASE_FIXTURE(SoundBench, "an effect is rendered until its release has died away") {
  const std::vector<float> samples = samples_of("game/sounds.txt ping");
  CHECK(static_cast<double>(samples.size()) / 44100 == doctest::Approx(0.75).epsilon(0.02));
  CHECK(samples.back() == 0);
}

TEST_CASE_FIXTURE(SoundBench, "a packed cart's sounds go by number") {
  output_of("build game -o packed.png");
  CHECK(output_of("sound packed.png").starts_with("1   0.25 s\n2 "));
  CHECK((samples_of("packed.png 2") == samples_of("game anthem")));
}

TEST_CASE_FIXTURE(SoundBench, "a wrong name, bad sound text or a file in the way is refused") {
  CHECK(mentions(run("sound game pign").errors, "did you mean `ping`?"));
  write("bad.txt", "sound ping\n  square h9\n");
  CHECK(error_of("sound bad.txt").starts_with("bad.txt:2:10: error: "));
  CHECK(error_of("sound game --wav out.wav", 2) == "mote: error: --wav requires NAME");
  CHECK(mentions(error_of("sound game/sounds.txt ping --wav game/sounds.txt"), "will not be replaced"));
  CHECK(mentions(error_of("sound game ping --wav game/main.mote"), "will not be replaced"));
  CHECK(read("game/sounds.txt") == two_sounds);
  CHECK_FALSE(has("out.wav"));
}

}  // namespace
}  // namespace mote
