// What can be typed at the cursor.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "tools/lsp/description.hpp"
#include "tools/lsp/workspace.hpp"

namespace mote::lsp {

struct Completion {
  // The nearest to the cursor first.
  enum class Rank : uint8_t { expected, local, own, imported, console, keyword };

  std::string text;
  Rank rank{};
  Description description;
  std::optional<Range> replaces;  // where that is not simply the word at the cursor
};

// When `unasked`, the editor has seen a `.`, `"` or `/`, which may well start nothing. It then gets only members and
// paths.
std::vector<Completion> complete(Workspace& workspace, const std::string& path, Position position, bool unasked);

}  // namespace mote::lsp
