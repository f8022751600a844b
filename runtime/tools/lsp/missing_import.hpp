// Finds the imports that would give a file a name that it lacks.
#pragma once

#include <string>
#include <vector>

#include "tools/lsp/splice.hpp"
#include "tools/lsp/workspace.hpp"

namespace mote::lsp {

// Lines such as `import easing`, for the cart's files and the library's that declare the name, or that have it as their
// prefix if it `may_be_prefix`.
std::vector<std::string> imports_with(const Workspace& workspace, const std::string& path, std::string_view name,
                                      bool may_be_prefix);

// Puts the line among the file's imports, or else below the comment that opens it.
Splice add_import(const lang::Sources& sources, const lang::Module& module, const std::string& line);

}  // namespace mote::lsp
