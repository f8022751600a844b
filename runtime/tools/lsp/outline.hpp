// What files declare, from their syntax alone: for one document, or for all of the editor's workspace.
#pragma once

#include <string>
#include <vector>

#include "tools/lsp/description.hpp"
#include "tools/lsp/workspace.hpp"

namespace mote::lsp {

struct OutlineEntry {
  std::string name;
  NameKind kind{};
  std::string container;
  Location location;
  bool is_exported = false;  // a file that imports this one can use the name bare
};

// Empty for a text that is no source at all.
std::vector<OutlineEntry> outline(const std::string& path, std::string_view source);
std::vector<OutlineEntry> outline(const Workspace& workspace, const std::string& path);

// The entries whose names have the query's letters in that order, in either case. The closest matches come first.
std::vector<OutlineEntry> find_symbols(const Workspace& workspace, const std::string& query);

}  // namespace mote::lsp
