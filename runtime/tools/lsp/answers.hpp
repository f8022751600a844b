// What the language server can say of a document or of a place in it, apart from completions.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "tools/lsp/description.hpp"
#include "tools/lsp/workspace.hpp"

namespace mote::lsp {

struct Hover {
  Description description;
  Range range;
};

struct Signature {
  Description description;
  std::vector<std::pair<size_t, size_t>> parameters;  // where each starts and ends in the description's code, in bytes
  size_t active = 0;                                  // past the last, when the argument is for none of them
};

std::optional<Hover> hover(Workspace& workspace, const std::string& path, Position position);
std::optional<Location> definition(Workspace& workspace, const std::string& path, Position position);
std::vector<Location> references(Workspace& workspace, const std::string& path, Position position,
                                 bool with_declaration);
std::optional<Signature> signature(Workspace& workspace, const std::string& path, Position position);
// Nothing for a document that is formatted already, or that has a syntax error.
std::optional<Edit> formatting(const Workspace& workspace, const std::string& path);

}  // namespace mote::lsp
