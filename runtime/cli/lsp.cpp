// `mote lsp`: the language server, on standard input and output.
#include "cli/commands.hpp"
#include "host/storage/user_folders.hpp"
#include "media/posix.hpp"
#include "studio/editor/language_server.hpp"

namespace mote {

ExitStatus carry_out(const LspCommand& /*command*/) {
  MessageStream stream(posix::standard_input, posix::standard_output);
  return editor::serve_language(stream, cache_folder() + "/sources") ? ExitStatus::done : ExitStatus::failed;
}

}  // namespace mote
