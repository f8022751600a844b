#include "formats/carts/manifest.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <span>

#include "formats/toml_file.hpp"

namespace mote {
namespace {

constexpr int64_t cart_folder_format = 1;

bool fits_in_id(char character) {
  return (character >= 'a' && character <= 'z') || (character >= '0' && character <= '9') || character == '_' ||
         character == '-';
}

class ManifestReader {
 public:
  explicit ManifestReader(const TomlFile& toml) : toml_(toml), root_(toml.root()) {}

  Manifest read(const Palette& default_palette) {
    check_format();
    toml_.allow_only(root_, keys_);
    read_id();
    read_title();
    read_palettes(default_palette);
    read_sheets();
    read_sounds();
    manifest_.label = optional_file("label");
    manifest_.legend = optional_file("legend");
    manifest_.map = optional_map("map");
    manifest_.starter_map = optional_map("starter_map");
    return std::move(manifest_);
  }

 private:
  void check_format() const {
    const TomlValue* format = root_.find("format");
    if (format != nullptr && format->integer != cart_folder_format) {
      toml_.refuse(format->place, fmt::format("this Mote reads carts of format {}", cart_folder_format),
                   format->integer > cart_folder_format ? "the cart needs a newer Mote" : "");
    }
  }

  void read_id() {
    if (const TomlValue* id = root_.find("id")) {
      manifest_.id = toml_.text(*id);
      if (!valid_id(manifest_.id)) {
        toml_.refuse(id->place, fmt::format("an id is 1 to {} of `a-z`, `0-9`, `_` and `-`", max_id_length),
                     "it names the cart's save files; the name that players see is `title`");
      }
    }
  }

  void read_title() {
    if (const TomlValue* title = root_.find("title")) {
      manifest_.title = toml_.text(*title);
      if (!valid_title(manifest_.title)) {
        toml_.refuse(title->place, fmt::format("a title is one line of plain text, at most {} bytes", max_title_size));
      }
    }
  }

  void read_palettes(const Palette& default_palette) {
    const TomlValue* main = root_.find("palette");
    manifest_.palettes = {main != nullptr ? palette(*main) : default_palette};
    manifest_.palette_names = {"main"};
    for (const TomlValue& entry : section("palettes")) {
      if (toml_.name(entry) == "main") {
        toml_.refuse(entry.key_place, "`main` is the name of the cart's first palette",
                     "give that one as `palette`, at the top of the file");
      }
      check_room(entry.key_place, manifest_.palettes.size(), max_palettes, "palettes");
      manifest_.palettes.push_back(palette(entry));
      manifest_.palette_names.push_back(entry.key);
    }
  }

  void read_sheets() {
    for (const TomlValue& entry : section("sheets")) {
      check_room(entry.key_place, manifest_.sheets.size(), max_sheets, "sheets");
      if (entry.kind == TomlValue::Kind::table) {
        toml_.allow_only(entry, {"file", "palette"});
        const TomlValue* name = entry.find("palette");
        manifest_.sheets.push_back(
            {toml_.name(entry), file(toml_.required(entry, "file")), name != nullptr ? palette_named(*name) : 0});
      } else {
        manifest_.sheets.push_back({toml_.name(entry), file(entry)});
      }
    }
  }

  void read_sounds() {
    if (const TomlValue* sounds = root_.find("sounds")) {
      for (const TomlValue& item : toml_.list(*sounds)) {
        check_room(item.place, manifest_.sounds.size(), max_sound_files, "sound files");
        manifest_.sounds.push_back(file(item));
      }
    }
  }

  // A key that is added at the end of the file lands in the last table, so one of the cart's own is a mistake there.
  [[nodiscard]] std::span<const TomlValue> section(std::string_view name) const {
    const TomlValue* table = root_.find(name);
    if (table == nullptr) {
      return {};
    }
    for (const TomlValue& entry : toml_.table(*table)) {
      if (entry.kind != TomlValue::Kind::table && std::find(keys_.begin(), keys_.end(), entry.key) != keys_.end()) {
        toml_.refuse(entry.key_place, fmt::format("`{}` is a key of the cart, but it is inside [{}]", entry.key, name),
                     "move it above the first [table], or choose another name");
      }
    }
    return table->items;
  }

  void check_room(TomlPlace place, size_t count, size_t limit, std::string_view things) const {
    if (count == limit) {
      toml_.refuse(place, fmt::format("a cart has at most {} {}", limit, things));
    }
  }

  [[nodiscard]] Palette palette(const TomlValue& value) const {
    const auto& items = toml_.list(value);
    Palette colors{};
    if (items.size() != colors.size()) {
      toml_.refuse(value.key_place,
                   fmt::format("a palette has {} colours, and this has {}", colors.size(), items.size()));
    }
    std::transform(items.begin(), items.end(), colors.begin(),
                   [&](const TomlValue& item) { return toml_.color(item); });
    return colors;
  }

  [[nodiscard]] size_t palette_named(const TomlValue& name) const {
    const auto& names = manifest_.palette_names;
    const auto found = std::find(names.begin(), names.end(), toml_.text(name));
    if (found == names.end()) {
      toml_.refuse(name.place, fmt::format("there is no palette `{}`", name.text),
                   suggest_among(name.text, {names.begin(), names.end()}));
    }
    return static_cast<size_t>(found - names.begin());
  }

  [[nodiscard]] Manifest::File file(const TomlValue& path) const {
    return {toml_.text(path), toml_.diagnostic_at(path.place)};
  }

  [[nodiscard]] std::optional<Manifest::File> optional_file(std::string_view key) const {
    const TomlValue* path = root_.find(key);
    return path != nullptr ? std::optional(file(*path)) : std::nullopt;
  }

  [[nodiscard]] std::optional<Manifest::File> optional_map(std::string_view key) const {
    if (const TomlValue* path = root_.find(key); path != nullptr && !manifest_.legend) {
      toml_.refuse(path->key_place, "a map needs a legend to say what its colours mean",
                   "add `legend = \"legend.toml\"`");
    }
    return optional_file(key);
  }

  const std::vector<std::string_view> keys_{"format", "id",     "title",    "palette", "label",      "map",
                                            "legend", "sounds", "palettes", "sheets",  "starter_map"};
  const TomlFile& toml_;
  const TomlValue& root_;
  Manifest manifest_;
};

}  // namespace

bool valid_id(std::string_view id) {
  return !id.empty() && id.size() <= max_id_length && std::all_of(id.begin(), id.end(), fits_in_id);
}

bool valid_title(std::string_view title) {
  return title.size() <= max_title_size && printable(title) == title &&
         title.find_first_of("\n\t") == std::string_view::npos;
}

Manifest parse_manifest(const std::string& file, std::string_view text, const Palette& default_palette) {
  const TomlFile toml(file, text);
  return ManifestReader(toml).read(default_palette);
}

}  // namespace mote
