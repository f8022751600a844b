#include "desktop/dropped_file.hpp"

#include <cstdlib>

#include "formats/carts/cartridge_art.hpp"
#include "formats/pictures/png_reader.hpp"
#include "platform/files.hpp"
#include "tools/loading/cart_loader.hpp"

namespace mote {
namespace {

// By its outline, so that a cart that has been resized is refused as a cart, and not as a map.
bool looks_like_cartridge(ImageSize size) {
  const int64_t height = int64_t{size.width} * cartridge_size.height / cartridge_size.width;
  return size.height > Map::max_side && std::abs(size.height - height) <= 1;
}

}  // namespace

// A save that was set aside has more after its extension, and RetroArch has one of its own.
bool is_meant_as_save(const std::string& path) {
  const std::string name = path.substr(path.rfind('/') + 1);
  return has_extension(name, ".save") || has_extension(name, ".srm") ||
         has_extension(name.substr(0, name.rfind('.')), ".save");
}

bool is_meant_as_map(const std::string& path) {
  return !is_cart_source(path) && !looks_like_cartridge(measure_png(path, read_file(path, max_png_size)));
}

}  // namespace mote
