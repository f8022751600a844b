// What can be measured of Corefall's music and effects.
#include <doctest/doctest.h>

#include <filesystem>
#include <fstream>
#include <sstream>

#include "formats/sound/sound_text.hpp"
#include "support/recording.hpp"

namespace mote {
namespace {

std::vector<NamedSound> corefall_sounds(bool themes) {
  std::vector<NamedSound> sounds;
  for (const auto& entry : std::filesystem::directory_iterator(MOTE_SOURCE_DIR "/cart/corefall/sound")) {
    std::ostringstream text;
    text << std::ifstream(entry.path()).rdbuf();
    for (NamedSound& named : parse_sounds(entry.path().string(), text.str())) {
      if (named.name.starts_with("theme_") == themes) {
        sounds.push_back(std::move(named));
      }
    }
  }
  REQUIRE(!sounds.empty());
  return sounds;
}

double decibels_of_music(const Sound& sound) {
  Beeper beeper;
  start_music(beeper, 1);
  const std::vector<int16_t> samples = record_beeper(beeper, {sound}, sound.length / samples_per_frame).samples;
  const double energy = std::inner_product(samples.begin(), samples.end(), samples.begin(), 0.0);
  return 10 * std::log10(energy / static_cast<double>(samples.size()));
}

TEST_CASE("each of Corefall's themes uses every voice, loops after 30 seconds or more, and is as loud as the rest") {
  std::vector<double> levels;
  for (const NamedSound& theme : corefall_sounds(true)) {
    INFO(theme.name);
    CHECK(theme.sound.length - theme.sound.loop_start >= 30 * sample_rate);
    for (const std::vector<Note>& part : theme.sound.parts) {
      CHECK(!part.empty());
    }
    levels.push_back(decibels_of_music(theme.sound));
  }
  CHECK(*std::max_element(levels.begin(), levels.end()) - *std::min_element(levels.begin(), levels.end()) < 3);
}

TEST_CASE("Corefall's shots and hits are short, and leave the melody and the bass their voices") {
  for (const NamedSound& effect : corefall_sounds(false)) {
    if (effect.sound.priority <= 2) {
      INFO(effect.name);
      CHECK(std::max(part_end(effect.sound, 0), part_end(effect.sound, noise_voice)) <= samples_in(200));
      CHECK(effect.sound.parts[1].empty());
    }
  }
}

}  // namespace
}  // namespace mote
