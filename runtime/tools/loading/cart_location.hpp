// Finds what a user calls a cart: a bundled name, a folder, a source file or a packed cart.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "formats/carts/cart_assets.hpp"

namespace mote {

struct CartLocation {
  enum class Form { folder, lone_source, packed };

  Form form = Form::folder;
  std::string name;  // a bundled cart's name, or the path of the folder or file
  Folder folder;     // that the cart's paths start from
  std::string main_file;

  [[nodiscard]] bool in_assembly() const;
};

// Without a name, the console's own game. Throws a Refusal.
CartLocation locate_cart(const std::optional<std::string>& cart);

bool is_cart_folder(const std::string& path);

// Whether `path` is a folder, a source file or a manifest, as against a picture.
bool is_cart_source(const std::string& path);

// Sorted.
std::vector<std::string_view> bundled_cart_names();
bool is_bundled_cart(std::string_view name);
CartAssets bundled_cart_assets(std::string_view name);

}  // namespace mote
