#include "tools/loading/cart_location.hpp"

#include <algorithm>

#include "formats/bundle.hpp"
#include "formats/refusal.hpp"
#include "platform/disk_folder.hpp"
#include "platform/files.hpp"
#include "tools/loading/cart_sources.hpp"

namespace mote {
namespace {

constexpr std::string_view default_cart = "corefall";
constexpr std::string_view bundled_carts = "cart/";
constexpr std::string_view main_assembly = "main.asm";

bool is_assembly_name(const std::string& name) { return has_extension(name, ".asm"); }
bool is_source_name(const std::string& name) { return has_extension(name, ".mote") || is_assembly_name(name); }

CartLocation in_bundle(std::string_view name) {
  if (!is_bundled_cart(name)) {
    const std::string guess = did_you_mean(name, bundled_cart_names());
    refuse_file(std::string(name), "there is no such file, folder or bundled cart",
                guess.empty() ? "`mote list` shows the bundled carts, and `mote --help` the commands" : guess);
  }
  const std::string folder = std::string(bundled_carts).append(name);
  const bool in_assembly = !find_bundled(folder + "/" + std::string(main_source));
  return {.name = std::string(name),
          .folder = Folder::in_bundle(folder),
          .main_file = std::string(in_assembly ? main_assembly : main_source)};
}

std::optional<CartLocation> cart_in_folder(const std::string& path) {
  for (const std::string_view main_file : {main_source, main_assembly}) {
    if (file_kind(path + "/" + std::string(main_file)) != FileKind::missing) {
      return CartLocation{.name = path, .folder = folder_on_disk(path), .main_file = std::string(main_file)};
    }
  }
  return std::nullopt;
}

CartLocation locate_folder(const std::string& path) {
  if (const auto cart = cart_in_folder(path)) {
    return *cart;
  }
  if (is_bundled_cart(path)) {
    return in_bundle(path);
  }
  refuse_file(path, "this folder is not a cart: it has no main.mote");
}

CartLocation locate_file(const std::string& path) {
  const std::string folder = path.substr(0, path.rfind('/') + 1);
  const std::string name = path.substr(folder.size());
  const bool has_manifest = file_kind(folder + std::string(manifest_name)) != FileKind::missing;
  if (has_manifest && name == manifest_name) {
    return locate_folder(folder.empty() ? "." : folder);
  }
  if (has_manifest && (name == main_source || name == main_assembly)) {
    return {.name = folder.empty() ? "." : folder, .folder = folder_on_disk(folder), .main_file = name};
  }
  const auto form = is_source_name(name) ? CartLocation::Form::lone_source : CartLocation::Form::packed;
  return {form, path, folder_on_disk(folder), name};
}

}  // namespace

bool CartLocation::in_assembly() const { return is_assembly_name(main_file); }

bool is_cart_folder(const std::string& path) { return cart_in_folder(path).has_value(); }

CartLocation locate_cart(const std::optional<std::string>& cart) {
  if (!cart) {
    return in_bundle(default_cart);
  }
  switch (file_kind(*cart)) {
    case FileKind::folder: return locate_folder(*cart);
    case FileKind::file: return locate_file(*cart);
    default: return in_bundle(*cart);
  }
}

bool is_cart_source(const std::string& path) {
  return file_kind(path) == FileKind::folder || locate_file(path).form != CartLocation::Form::packed;
}

std::vector<std::string_view> bundled_cart_names() {
  std::vector<std::string_view> names;
  for (const BundledFile& file : bundled_files()) {
    const size_t slash = file.path.find('/', bundled_carts.size());
    const std::string_view inside = file.path.substr(slash + 1);
    if (file.path.starts_with(bundled_carts) && (inside == main_source || inside == main_assembly)) {
      names.push_back(file.path.substr(bundled_carts.size(), slash - bundled_carts.size()));
    }
  }
  return names;
}

bool is_bundled_cart(std::string_view name) {
  const std::vector<std::string_view> names = bundled_cart_names();
  return std::find(names.begin(), names.end(), name) != names.end();
}

CartAssets bundled_cart_assets(std::string_view name) { return load_assets(in_bundle(name).folder); }

}  // namespace mote
