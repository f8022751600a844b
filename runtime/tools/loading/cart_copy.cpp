#include "tools/loading/cart_copy.hpp"

#include <iomanip>
#include <sstream>

#include "formats/bundle.hpp"
#include "formats/carts/manifest.hpp"
#include "formats/refusal.hpp"
#include "formats/toml_file.hpp"
#include "tools/loading/cart_id.hpp"
#include "tools/loading/cart_location.hpp"

namespace mote {
namespace {

// Changes one line and keeps the rest as written, comments and all. Every bundled cart has an `id` and a `title`.
std::string with_key(const std::string& manifest, std::string_view key, const std::string& value) {
  const TomlFile toml("cart.toml", manifest);
  const uint32_t wanted = toml.required(toml.root(), key).key_place.line;
  std::istringstream lines(manifest);
  std::ostringstream result;
  uint32_t number = 0;
  for (std::string line; std::getline(lines, line); result << '\n') {
    if (++number == wanted) {
      result << key << " = " << std::quoted(value);
    } else {
      result << line;
    }
  }
  return result.str();
}

std::string renamed_manifest(const std::string& manifest, const std::string& name) {
  const std::string with_id = with_key(manifest, "id", fresh_id(name));
  return valid_title(name) ? with_key(with_id, "title", name) : with_id;
}

}  // namespace

std::vector<NewFile> copy_bundled_cart(const std::string& cart, const std::string& name) {
  if (!is_bundled_cart(cart)) {
    refuse_file(cart, "there is no bundled cart of this name", suggest_among(cart, bundled_cart_names()));
  }
  const std::string folder = "cart/" + cart + "/";
  std::vector<NewFile> files;
  for (const BundledFile& file : bundled_files()) {
    if (file.path.starts_with(folder)) {
      const std::string path(file.path.substr(folder.size()));
      const std::string contents(file.contents);
      files.push_back({path, path == "cart.toml" ? renamed_manifest(contents, name) : contents});
    }
  }
  return files;
}

}  // namespace mote
