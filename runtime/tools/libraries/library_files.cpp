#include "tools/libraries/library_files.hpp"

#include <fmt/format.h>

#include "formats/refusal.hpp"

namespace mote {

bool is_plain_line(std::string_view text) {
  return printable(text) == text && text.find_first_of("\n\t") == std::string_view::npos;
}

bool is_library_path(std::string_view path) {
  const std::string enclosed = fmt::format("/{}/", path);
  return is_plain_line(path) && path.find('\\') == std::string_view::npos && enclosed.find("//") == std::string::npos &&
         enclosed.find("/./") == std::string::npos && enclosed.find("/../") == std::string::npos;
}

bool LibraryFiles::admit(const std::string& path, Entry entry, uint64_t size) {
  if (!is_library_path(path)) {
    refuse_file(source_, fmt::format("`{}` cannot be the path of a library's file", path),
                "a path has no `..`, backslash or control character");
  }
  if (path.starts_with('.') || path.find("/.") != std::string::npos) {
    return false;
  }
  if (entry == Entry::submodule) {
    refuse_file(source_, fmt::format("`{}` is a submodule, which is not fetched", path),
                "clone the repository with its submodules, and add that folder");
  }
  if (entry != Entry::file && entry != Entry::folder) {
    refuse_file(source_, fmt::format("`{}` is {}", path, entry == Entry::link ? "a link" : "not an ordinary file"),
                "a library holds only ordinary files and folders");
  }
  if (path.size() > max_library_path_size) {
    refuse_file(source_, fmt::format("the path `{}` is longer than {} bytes", path, max_library_path_size));
  }
  if (++entries_ > max_library_entries) {
    refuse_count();
  }
  if ((size_ += size) > max_library_size) {
    refuse_file(source_, fmt::format("a library's files hold at most {} MiB together", max_library_size >> 20));
  }
  return true;
}

void LibraryFiles::refuse_count() const {
  refuse_file(source_, fmt::format("a library has at most {} files and folders", max_library_entries));
}

}  // namespace mote
