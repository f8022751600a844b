// Where a cart's source files are: in its folder, or in the standard library inside the program.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "formats/folder.hpp"
#include "tools/loading/loaded_cart.hpp"

namespace mote {

inline constexpr std::string_view main_source = "main.mote";

// `path` is one that the compiler asks for. Throws a Refusal for a file that is there and cannot be had.
std::optional<CartSource> find_source(const Folder& cart, std::string_view path);

// What `import NAME` takes, sorted.
std::vector<std::string_view> library_names();

}  // namespace mote
