// Edits that cure an error or a warning, where its message or hint leaves no choice to make.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "tools/lsp/workspace.hpp"

namespace mote::lsp {

struct QuickFix {
  std::string title;
  Diagnostic diagnostic;
  std::map<std::string, std::vector<Edit>> edits;  // by path
};

// For what is reported on the lines of the range.
std::vector<QuickFix> quick_fixes(Workspace& workspace, const std::string& path, const Range& range);

}  // namespace mote::lsp
