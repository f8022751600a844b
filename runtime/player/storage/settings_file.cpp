#include "player/storage/settings_file.hpp"

#include <algorithm>

#include "formats/bytes.hpp"
#include "formats/refusal.hpp"
#include "formats/stored/file_header.hpp"

namespace mote {
namespace {

constexpr size_t max_settings_size = 64U << 10;
constexpr Format packed_settings_format{"MOTESETS", 1};
constexpr std::array bound_kinds{Control::Kind::key, Control::Kind::pad};

// An action goes by its name, so that a later version can have more of them.
struct PackedBinding {
  std::string action;
  std::array<std::array<int32_t, 3>, bound_kinds.size()> codes{};  // -1 for an empty slot

  static void transfer(auto& archive, auto& self) { archive(self.action, self.codes); }
};

struct PackedSettings {
  int32_t volume = 0;
  bool full_screen = false;
  std::vector<PackedBinding> bindings;

  static void transfer(auto& archive, auto& self) { archive(self.volume, self.full_screen, self.bindings); }
};

std::string pack_settings(const Settings& settings) {
  PackedSettings packed{settings.volume, settings.full_screen};
  for (size_t action = 0; action < Action::count; ++action) {
    PackedBinding& binding = packed.bindings.emplace_back(PackedBinding{std::string(Action(action).name())});
    for (size_t kind = 0; kind < bound_kinds.size(); ++kind) {
      const Bindings::Slots& slots = settings.bindings(bound_kinds[kind]).slots[action];
      std::transform(slots.begin(), slots.end(), binding.codes[kind].begin(),
                     [](const std::optional<Control>& control) { return control ? control->code : -1; });
    }
  }
  return std::string(as_text(seal(packed_settings_format, to_bytes(packed))));
}

Settings unpack_settings(const std::string& file, std::string_view contents) {
  const auto packed = unseal_as<PackedSettings>(packed_settings_format, as_bytes(contents));
  if (!packed) {
    refuse_file(file, "these settings are damaged, or from a newer version of Mote");
  }
  Settings settings{std::clamp(packed->volume, 0, Settings::max_volume), packed->full_screen};
  for (const PackedBinding& binding : packed->bindings) {
    for (size_t action = 0; action < Action::count; ++action) {
      for (size_t kind = 0; kind < bound_kinds.size() && Action(action).name() == binding.action; ++kind) {
        std::transform(binding.codes[kind].begin(), binding.codes[kind].end(),
                       settings.bindings(bound_kinds[kind]).slots[action].begin(), [&](int32_t code) {
                         return code < 0 ? std::nullopt : std::optional(Control{bound_kinds[kind], code});
                       });
      }
    }
  }
  return settings;
}

}  // namespace

Settings SettingsFile::load() const {
  const std::optional<Bytes> contents = storage.find(name, max_settings_size);
  return contents ? decode(storage.path_of(name), as_text(*contents)) : Settings{};
}

void SettingsFile::store(const Settings& settings, const Settings& before) const {
  storage.with_lock([&] {
    Settings stored = load();
    const auto carry_changes = [&](auto... parts) {
      ((stored.*parts = settings.*parts != before.*parts ? settings.*parts : stored.*parts), ...);
    };
    carry_changes(&Settings::volume, &Settings::full_screen, &Settings::key_bindings, &Settings::pad_bindings);
    storage.write(name, as_bytes(encode(stored)), {});
  });
}

SettingsFile packed_settings(Storage& storage) { return {storage, "settings", pack_settings, unpack_settings}; }

}  // namespace mote
