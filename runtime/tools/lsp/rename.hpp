// Gives a name another spelling in all of its cart. The edits are tried first, and are refused unless every name in the
// cart still means what it did.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "tools/lsp/workspace.hpp"

namespace mote::lsp {

// The name at that place and its range, or nothing when there is none. Throws a Refusal if it cannot be renamed.
std::optional<Edit> name_to_rename(Workspace& workspace, const std::string& path, Position position);

// The edits, by path. Throws a Refusal.
std::map<std::string, std::vector<Edit>> rename(Workspace& workspace, const std::string& path, Position position,
                                                const std::string& new_name);

}  // namespace mote::lsp
