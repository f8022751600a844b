// The save RAM and the state that each release's libretro core wrote, played on today's core.
#include "ports/front_end.hpp"
#include "release/samples.hpp"

namespace mote {
namespace {

// A front end with the cart `quest` of one release's samples.
class QuestFrontEnd : public FrontEnd {
 public:
  static constexpr unsigned progress_button = RETRO_DEVICE_ID_JOYPAD_B;
  static constexpr unsigned stir_button = RETRO_DEVICE_ID_JOYPAD_A;
  static constexpr unsigned show_button = RETRO_DEVICE_ID_JOYPAD_Y;

  explicit QuestFrontEnd(std::filesystem::path samples) : samples_(std::move(samples)) {
    write("quest.png", read_sample(samples_ / "quest.png"));
    REQUIRE(load("quest.png"));
  }

  std::string play_from_save_ram() {
    const std::string stored = read_sample(samples_ / "libretro/quest.srm");
    // A front end copies as much of the file as fits.
    std::copy_n(stored.begin(), std::min(stored.size(), save_ram().size()), save_ram().begin());
    tap(stir_button);
    return play_on();
  }

  std::string play_from_state() {
    REQUIRE(unserialize(read_sample(samples_ / "libretro/quest.state")));
    return play_on();
  }

 private:
  // Gives all that the player sees and hears, up to and after a reset that reads the last commit back.
  std::string play_on() {
    std::string seen;
    for (const int frames : {1, 20, 100}) {
      play(frames);
      seen += "pixels " + digest(picture, 0xFFFFFF) + "\nsound " + digest(sound, 0xFFFF) + "\n";
    }
    tap(show_button);
    tap(progress_button);
    call<decltype(retro_reset)>("retro_reset");
    play(1);
    return seen + "printed " + take_printed() + "\nmessages [" + messages + "]\n";
  }

  // FNV-1a, over the bits of each value that count.
  static std::string digest(const auto& values, uint32_t mask) {
    uint64_t hash = 0xCBF29CE484222325;
    for (const auto value : values) {
      hash = (hash ^ (static_cast<uint32_t>(value) & mask)) * 0x100000001B3;
    }
    return std::to_string(values.size()) + " " + std::to_string(hash);
  }

  std::filesystem::path samples_;
};

TEST_CASE("a release's save RAM gives the same progress") {
  for (const auto& samples : pinned_releases()) {
    CHECK(QuestFrontEnd(samples).play_from_save_ram() == read_sample(samples / "libretro/from-save.txt"));
  }
}

TEST_CASE("a release's libretro state, with music, effects, a beep and tasks under way, plays on the same") {
  for (const auto& samples : pinned_releases()) {
    CHECK(QuestFrontEnd(samples).play_from_state() == read_sample(samples / "libretro/from-state.txt"));
  }
}

// This is no test. The script builds this file against a released core, and runs it in the folder of the samples.
TEST_CASE("scripts/pin-release writes the libretro samples" * doctest::skip()) {
  const auto keep = [](const std::string& name, const std::string& contents) {
    std::ofstream("libretro/" + name, std::ios::binary) << contents;
  };
  {
    QuestFrontEnd front_end(".");
    front_end.tap(QuestFrontEnd::progress_button);
    front_end.tap(QuestFrontEnd::progress_button);
    front_end.tap(QuestFrontEnd::stir_button);
    front_end.play(14);
    keep("quest.srm", front_end.save_file());
    keep("quest.state", front_end.state());
  }
  keep("from-save.txt", QuestFrontEnd(".").play_from_save_ram());
  keep("from-state.txt", QuestFrontEnd(".").play_from_state());
}

}  // namespace
}  // namespace mote
