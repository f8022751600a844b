#include "tools/loading/cart_id.hpp"

#include <fmt/format.h>

#include <filesystem>
#include <random>

#include "formats/carts/manifest.hpp"
#include "platform/files.hpp"

namespace mote {
namespace {

namespace fs = std::filesystem;

fs::path resolved(const std::string& path) {
  std::error_code ignored;
  const fs::path full = fs::weakly_canonical(fs::absolute(path.empty() ? "." : path, ignored), ignored);
  return full.empty() ? fs::path(path) : full;  // a pipe has no place
}

}  // namespace

std::string full_path(const std::string& path) { return resolved(path); }

std::string id_of(const std::string& name, uint64_t number) {
  const std::string suffix = fmt::format("-{:016x}", number);
  std::string stem;
  for (const char character : name) {
    const char lower = character >= 'A' && character <= 'Z' ? static_cast<char>(character - 'A' + 'a') : character;
    if (valid_id({&lower, 1})) {
      stem += lower;
    }
  }
  return (stem.empty() ? "cart" : stem.substr(0, max_id_length - suffix.size())) + suffix;
}

std::string name_of_folder(const std::string& path) { return (resolved(path) / "").parent_path().filename(); }

std::string name_from_path(const std::string& path) {
  const fs::path full = resolved(path);
  return file_kind(full) == FileKind::folder ? full.filename() : full.stem();
}

std::string id_from_path(const std::string& path) {
  return id_of(name_from_path(path), hash_bytes(as_bytes(resolved(path).native())));
}

std::string fresh_id(const std::string& name) {
  std::random_device random;
  return id_of(name, std::uniform_int_distribution<uint64_t>()(random));
}

}  // namespace mote
