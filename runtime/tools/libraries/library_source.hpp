// Fetches someone's library from a source file, a folder or a git repository.
#pragma once

#include <optional>
#include <string>

#include "tools/libraries/library_files.hpp"

namespace mote {

struct FetchedLibrary {
  std::string address;  // fit to be written down; a path starts from the cart's folder
  std::string commit;   // empty unless the files are exactly those of a commit
  std::string name;     // of the file, folder or repository
  LibraryFiles files;
};

// `cart` is the folder that it is for. Throws a Refusal.
FetchedLibrary fetch_library(const std::string& source, const std::optional<std::string>& ref, const std::string& cart);

// By its name, such as `LICENSE.md` or `COPYING`.
bool is_licence(const std::string& path);

}  // namespace mote
