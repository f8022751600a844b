// Copies a library into `libraries/NAME` of a cart, or brings that copy up to date. No edit of the author's is lost.
#pragma once

#include <optional>
#include <string>
#include <vector>

namespace mote {

struct LibraryRequest {
  std::string source;
  std::optional<std::string> cart;
  std::optional<std::string> name;
  std::optional<std::string> ref;
};

struct AddedLibrary {
  enum class Outcome { added, updated, unchanged };

  Outcome outcome{};
  std::string folder;  // from the cart's
  std::string address;
  std::string commit;
  std::vector<std::string> imports;  // the paths that a main file would import
  std::vector<std::string> kept;     // edited files, which stay as they are
  bool has_licence = false;
};

// Throws a Refusal, and the cart is then as it was.
AddedLibrary add_library(const LibraryRequest& request);

}  // namespace mote
