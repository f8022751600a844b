#include "formats/bundle.hpp"

#include <algorithm>

#include "formats/bytes.hpp"

namespace mote {

std::optional<ByteView> find_bundled(std::string_view path, std::span<const BundledFile> files) {
  const auto found = std::find_if(files.begin(), files.end(), [&](const auto& file) { return file.path == path; });
  return found == files.end() ? std::nullopt : std::optional(as_bytes(found->contents));
}

}  // namespace mote
