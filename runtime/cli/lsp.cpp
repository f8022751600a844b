// `mote lsp`: the language server, on standard input and output.
#include "cli/commands.hpp"
#include "platform/posix.hpp"
#include "platform/user_folders.hpp"
#include "tools/lsp/language_server.hpp"

namespace mote {

ExitStatus carry_out(const LspCommand& /*command*/) {
  MessageStream stream(posix::standard_input, posix::standard_output);
  return lsp::serve_language(stream, cache_folder() + "/sources") ? ExitStatus::done : ExitStatus::failed;
}

}  // namespace mote
