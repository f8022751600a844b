// `mote add`: copies someone's library into a cart, and says how to import it.
#include <fmt/format.h>

#include "cli/commands.hpp"
#include "lang/syntax/literals.hpp"
#include "platform/terminal.hpp"

namespace mote {

ExitStatus carry_out(const AddCommand& command) {
  using Outcome = AddedLibrary::Outcome;
  const AddedLibrary library = add_library(command.library);
  for (const std::string& path : library.kept) {
    tell(as_note(path + " has changes of yours, and stays as it is"));
  }
  if (!library.has_licence) {
    tell(as_note("the library has no licence file; see that you may use it before you share your cart"));
  }
  const char* deed = library.outcome == Outcome::added     ? "Added"
                     : library.outcome == Outcome::updated ? "Updated"
                                                           : "Nothing is new for";
  print_line(fmt::format("{} {} from {}{}. To use it in main.mote, write:\n", deed, library.folder, library.address,
                         library.commit.empty() ? "" : " at " + library.commit.substr(0, 10)));
  for (const std::string& path : library.imports) {
    print_line("import " + lang::quote_string(path));
  }
  return ExitStatus::done;
}

}  // namespace mote
