// `mote export web`: a cart as one page that plays in a browser.
#include "cli/commands.hpp"
#include "cli/outputs.hpp"
#include "media/files.hpp"
#include "ports/web/web_page.hpp"
#include "studio/map_check.hpp"

namespace mote {

ExitStatus carry_out(const ExportWebCommand& command) {
  const LoadedCart loaded = load_cart(command.cart);
  refuse_map_with_errors(loaded);
  const std::string page = make_web_page(loaded);
  OutputGuard(loaded.inputs).claim(command.output, OutputKind::web_page);
  write_file(command.output, as_bytes(page));
  return ExitStatus::done;
}

}  // namespace mote
