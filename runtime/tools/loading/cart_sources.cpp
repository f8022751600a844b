#include "tools/loading/cart_sources.hpp"

#include "formats/bundle.hpp"
#include "platform/files.hpp"

namespace mote {
namespace {

constexpr std::string_view library_folder = "cart/lib/";

}  // namespace

std::optional<CartSource> find_source(const Folder& cart, std::string_view path) {
  Folder folder = cart;
  if (path.starts_with(library_prefix)) {
    folder = Folder::in_bundle(std::string(library_folder));
    path.remove_prefix(library_prefix.size());
  }
  const std::optional<Bytes> bytes = folder.find(path, max_source_size);
  if (!bytes) {
    return std::nullopt;
  }
  return CartSource{folder.name_of(path), std::string(as_text(*bytes))};
}

std::vector<std::string_view> library_names() {
  std::vector<std::string_view> names;
  for (const BundledFile& file : bundled_files()) {
    if (file.path.starts_with(library_folder) && file.path.ends_with(".mote")) {
      names.push_back(file.path.substr(0, file.path.rfind('.')).substr(library_folder.size()));
    }
  }
  return names;
}

}  // namespace mote
