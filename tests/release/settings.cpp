// Settings files that between them have every name of a key and of a pad's part that a release accepts.
#include <fmt/format.h>

#include <map>

#include "player/storage/settings_text.hpp"
#include "release/samples.hpp"

namespace mote {
namespace {

// The numbers in each action's slots, by the action's name, as the samples' comments have them.
std::map<std::string, std::string> slot_numbers(const Bindings& bindings) {
  std::map<std::string, std::string> numbers;
  for (size_t action = 0; action < Action::count; ++action) {
    std::string text;
    for (const std::optional<Control>& control : bindings.slots[action]) {
      text += control ? fmt::format("{} ", control->code) : "- ";
    }
    numbers[std::string(Action(action).name())] = text.substr(0, text.find_last_not_of("- ") + 1);
  }
  return numbers;
}

TEST_CASE("a release's settings bind the same keys and the same parts of a pad") {
  for (const auto& samples : pinned_releases()) {
    for (const auto& file : samples_in_folder(samples / "settings")) {
      CAPTURE(file);
      const std::string text = read_sample(file);
      const Settings settings = parse_settings(file, text);
      CHECK(text.find(fmt::format("volume = {}\nfull_screen = {}\n", settings.volume, settings.full_screen)) !=
            std::string::npos);
      std::map<std::string, std::string> numbers;
      for (const std::string& line : split_lines(text)) {
        CAPTURE(line);
        if (line.starts_with('[')) {
          numbers = slot_numbers(line == "[keys]" ? settings.key_bindings : settings.pad_bindings);
        } else if (!numbers.empty() && !line.empty()) {
          CHECK(numbers[line.substr(0, line.find(' '))] == line.substr(line.rfind("# ") + 2));
        }
      }
    }
  }
}

}  // namespace
}  // namespace mote
