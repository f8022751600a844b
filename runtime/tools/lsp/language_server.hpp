// The Language Server Protocol, version 3.17: turns an editor's messages into questions, and the answers into messages.
#pragma once

#include <string>

#include "tools/message_stream.hpp"

namespace mote::lsp {

// Serves until `exit` or the end of the input, and says whether `shutdown` came first. See Workspace for the folder.
bool serve_language(MessageStream& stream, const std::string& cache_folder);

}  // namespace mote::lsp
