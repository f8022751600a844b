#include "media/cart_id.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "media/files.hpp"

namespace mote {
namespace {

namespace fs = std::filesystem;

bool fits_in_id(char character) {
  return (character >= 'a' && character <= 'z') || (character >= '0' && character <= '9') || character == '_' ||
         character == '-';
}

fs::path full_path(const std::string& path) {
  std::error_code ignored;
  const fs::path full = fs::weakly_canonical(fs::absolute(path.empty() ? "." : path, ignored), ignored);
  return full.empty() ? fs::path(path) : full;  // a pipe has no place
}

}  // namespace

bool valid_id(std::string_view id) {
  return !id.empty() && id.size() <= max_id_length && std::all_of(id.begin(), id.end(), fits_in_id);
}

std::string name_from_path(const std::string& path) {
  const fs::path full = full_path(path);
  return file_kind(full) == FileKind::folder ? full.filename() : full.stem();
}

std::string id_from_path(const std::string& path) {
  const std::string suffix = fmt::format("-{:016x}", hash_bytes(as_bytes(full_path(path).native())));
  std::string name;
  for (const char character : name_from_path(path)) {
    const char lower = character >= 'A' && character <= 'Z' ? static_cast<char>(character - 'A' + 'a') : character;
    if (fits_in_id(lower)) {
      name += lower;
    }
  }
  return (name.empty() ? "cart" : name.substr(0, max_id_length - suffix.size())) + suffix;
}

}  // namespace mote
