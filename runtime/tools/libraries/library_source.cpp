#include "tools/libraries/library_source.hpp"

#include <algorithm>
#include <filesystem>

#include "formats/folder.hpp"
#include "formats/refusal.hpp"
#include "platform/files.hpp"
#include "tools/libraries/git_source.hpp"

namespace mote {
namespace {

namespace fs = std::filesystem;

// Says whether the entry is wanted.
bool read_entry(const fs::path& entry, const fs::path& root, LibraryFiles& files) {
  using Entry = LibraryFiles::Entry;
  const std::string path = entry.lexically_relative(root);
  const fs::file_status status = fs::symlink_status(entry);
  const Entry kind = is_symlink(status)        ? Entry::link
                     : is_directory(status)    ? Entry::folder
                     : is_regular_file(status) ? Entry::file
                                               : Entry::device;
  const bool is_wanted = files.admit(path, kind, kind == Entry::file ? size_of_file(entry) : 0);
  if (is_wanted && kind == Entry::file) {
    files.add(path, std::string(as_text(read_file(entry, max_library_size))));
  }
  return is_wanted;
}

// It leaves out the cart, which may be an example inside the library.
void read_library_folder(const fs::path& folder, const fs::path& cart, LibraryFiles& files) {
  for (auto entry = fs::recursive_directory_iterator(folder); entry != end(entry); ++entry) {
    if (entry->path() == cart || !read_entry(*entry, folder, files)) {
      entry.disable_recursion_pending();
    }
  }
}

void read_lone_file(const fs::path& file, LibraryFiles& files) {
  for (const fs::directory_entry& entry : fs::directory_iterator(file.parent_path())) {
    if (entry.path() == file || (is_licence(entry.path().filename()) && !entry.is_directory())) {
      read_entry(entry, file.parent_path(), files);
    }
  }
}

// A working folder may hold changes that no commit has, and it can be added where there is no git.
std::string commit_with(const LibraryFiles& files, const fs::path& folder) {
  try {
    LibraryFiles committed(folder);
    const std::string commit = read_git_repository(folder, std::nullopt, committed);
    return committed.all() == files.all() ? commit : "";
  } catch (const Refusal&) {
    return {};
  }
}

std::string name_in_address(std::string address) {
  for (const std::string_view ending : {"/", ".git", "/", ".mote"}) {
    address.resize(address.size() - (address.ends_with(ending) ? ending.size() : 0));
  }
  return address.substr(address.find_last_of("/:") + 1);
}

FetchedLibrary fetch_from_disk(const std::string& source, const std::optional<std::string>& ref, const fs::path& cart) {
  const fs::path path = fs::canonical(source);
  FetchedLibrary library{path.lexically_relative(cart), "", name_in_address(path), LibraryFiles(source)};
  if (!leaves_folder(library.address)) {
    refuse_file(source, "this is a part of the cart already", "import it by its path");
  }
  const bool is_bare_repository = fs::is_regular_file(path / "HEAD") && fs::is_directory(path / "objects");
  if (ref || is_bare_repository) {
    library.commit = read_git_repository(path, ref, library.files);
  } else if (fs::is_directory(path)) {
    read_library_folder(path, cart, library.files);
    library.commit = fs::exists(path / ".git") ? commit_with(library.files, path) : "";
  } else if (has_extension(path, ".mote")) {
    read_lone_file(path, library.files);
  } else {
    refuse_file(source, "this is not a .mote file, a folder or a git repository");
  }
  return library;
}

}  // namespace

bool is_licence(const std::string& path) {
  std::string name = path;
  std::transform(name.begin(), name.end(), name.begin(), [](unsigned char letter) { return std::toupper(letter); });
  const auto starts = {"LICENSE", "LICENCE", "UNLICENSE", "COPYING", "COPYRIGHT", "NOTICE"};
  return !name.ends_with(".MOTE") &&
         std::any_of(starts.begin(), starts.end(), [&](const char* start) { return name.starts_with(start); });
}

FetchedLibrary fetch_library(const std::string& source, const std::optional<std::string>& ref,
                             const std::string& cart) {
  if (source.starts_with('-')) {
    refuse_file({}, "a library's address cannot start with `-`", "write `./` before a path that does");
  }
  if (!is_plain_line(source)) {
    refuse_file({}, "a library's address cannot hold a control character");
  }
  if (file_kind(source) != FileKind::missing) {
    try {
      return fetch_from_disk(source, ref, fs::canonical(cart));
    } catch (const fs::filesystem_error& error) {
      refuse_file(source, "cannot read all of it: " + error.code().message());
    }
  }
  if (!is_git_address(source)) {
    refuse_file(source, "there is no such file or folder", "a repository's address starts like `https://`");
  }
  const std::string address = without_secrets(source);
  FetchedLibrary library{address, "", name_in_address(address), LibraryFiles(address)};
  library.commit = read_git_repository(source, ref, library.files);
  return library;
}

}  // namespace mote
