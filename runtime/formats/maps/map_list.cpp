#include "formats/maps/map_list.hpp"

#include "formats/bundle.hpp"
#include "formats/bytes.hpp"
#include "formats/toml_file.hpp"

namespace mote {

std::vector<BundledMap> bundled_maps() {
  const std::string path = "assets/maps/maps.toml";
  const TomlFile toml(path, as_text(find_bundled(path).value()));
  std::vector<BundledMap> maps;
  for (const auto& [key, value] : written_entries(toml.root())) {
    maps.push_back({std::string(key), toml.text(value)});
  }
  return maps;
}

}  // namespace mote
