// `mote lsp`: the language server, on standard input and output.
#include <unistd.h>

#include "cli/commands.hpp"
#include "host/user_folders.hpp"
#include "studio/editor/language_server.hpp"

namespace mote {

ExitStatus carry_out(const LspCommand& /*command*/) {
  MessageStream stream(STDIN_FILENO, STDOUT_FILENO);
  return editor::serve_language(stream, cache_folder() + "/sources") ? ExitStatus::done : ExitStatus::failed;
}

}  // namespace mote
