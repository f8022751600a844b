// The file that keeps the settings from one launch to the next.
#pragma once

#include "player/settings.hpp"
#include "player/storage/storage.hpp"

namespace mote {

struct SettingsFile {
  Storage& storage;
  std::string name;
  std::string (*encode)(const Settings& settings);
  Settings (*decode)(const std::string& file, std::string_view contents);

  // Gives the defaults when there is no file. Throws a Refusal.
  [[nodiscard]] Settings load() const;
  // Changes the file, in one step, where `settings` differ from `before`, so that what an editor or another console has
  // put there stays. Refuses to replace one that cannot be loaded.
  void store(const Settings& settings, const Settings& before = {}) const;
};

// A binary file, for a front end in which nobody edits it. Reading TOML would add an eighth to a web page.
SettingsFile packed_settings(Storage& storage);

}  // namespace mote
