// The files under cart/ and assets/, which the build puts inside the program.
#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "core/archive.hpp"

namespace mote {

struct BundledFile {
  std::string_view path;  // from the top of the repository: `cart/corefall/main.mote`
  std::string_view contents;
};

// All of them, sorted by path.
std::span<const BundledFile> bundled_files();

std::optional<ByteView> find_bundled(std::string_view path, std::span<const BundledFile> files = bundled_files());

}  // namespace mote
