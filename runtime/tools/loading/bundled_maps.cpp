#include "tools/loading/bundled_maps.hpp"

#include "formats/bundle.hpp"
#include "formats/maps/map_list.hpp"
#include "formats/maps/map_png.hpp"
#include "formats/pictures/png_reader.hpp"
#include "formats/refusal.hpp"
#include "platform/files.hpp"

namespace mote {
namespace {

std::optional<ByteView> find_bundled_map(const std::string& name) {
  return find_bundled("assets/maps/" + name + ".png");
}

[[noreturn]] void refuse_unknown_map(const std::string& name) {
  const std::vector<BundledMap> maps = bundled_maps();
  std::vector<std::string_view> names;
  names.reserve(maps.size());
  for (const BundledMap& map : maps) {
    names.emplace_back(map.name);
  }
  const std::string guess = did_you_mean(name, names);
  refuse_file(name, "there is no such file or bundled map",
              guess.empty() ? "`mote map list` shows the bundled maps" : guess);
}

}  // namespace

bool names_bundled_map(const std::string& name) { return file_kind(name) != FileKind::file && find_bundled_map(name); }

Map decode_bundled_map(const std::string& name, const Legend& legend) {
  return decode_map(name, find_bundled_map(name).value(), legend);
}

Map load_map(const std::string& name, const Legend& legend) {
  if (names_bundled_map(name)) {
    return decode_bundled_map(name, legend);
  }
  if (file_kind(name) == FileKind::missing && name.find_first_of("./") == std::string::npos) {
    refuse_unknown_map(name);
  }
  return decode_map(name, read_file(name, max_png_size), legend);
}

}  // namespace mote
