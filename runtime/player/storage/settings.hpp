// What the player has chosen in the system menu, and the TOML file that keeps it from one launch to the next.
#pragma once

#include <string>
#include <string_view>

#include "player/input/bindings.hpp"

namespace mote {

struct Settings {
  static constexpr int max_volume = 10;

  int volume = 8;
  bool full_screen = false;
  Bindings key_bindings = Bindings::defaults(Control::Kind::key);
  Bindings pad_bindings = Bindings::defaults(Control::Kind::pad);

  bool operator==(const Settings&) const = default;
  Bindings& bindings(Control::Kind kind) { return kind == Control::Kind::key ? key_bindings : pad_bindings; }
  [[nodiscard]] const Bindings& bindings(Control::Kind kind) const {
    return kind == Control::Kind::key ? key_bindings : pad_bindings;
  }
  // From 0 to 1, on a curve that makes the steps sound even.
  [[nodiscard]] float gain() const { return static_cast<float>(volume * volume) / (max_volume * max_volume); }
};

std::string format_settings(const Settings& settings);

// What the text leaves out keeps its default. Refuses text that is damaged or of a newer version.
Settings parse_settings(const std::string& file, std::string_view text);

// Reads `settings.toml` in `folder`, or gives the defaults when there is none. Throws a Refusal.
Settings load_settings(const std::string& folder);

// Changes that file, in one step, where `settings` differ from `before`, so that what an editor or another console has
// put there stays. Refuses to replace one that cannot be loaded.
void store_settings(const std::string& folder, const Settings& settings, const Settings& before = {});

}  // namespace mote
