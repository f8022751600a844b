// The settings as TOML, which is how the desktop keeps them, so that a player can edit them.
#pragma once

#include "player/storage/settings_file.hpp"

namespace mote {

std::string format_settings(const Settings& settings);

// What the text leaves out keeps its default. Refuses text that is damaged or of a newer version.
Settings parse_settings(const std::string& file, std::string_view text);

// `settings.toml` in that storage.
SettingsFile settings_as_text(Storage& storage);

}  // namespace mote
