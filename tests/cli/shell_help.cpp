// The man page and the completion that `mote` writes from its own declarations.
#include "cli/workplace.hpp"

namespace mote {
namespace {

TEST_CASE_FIXTURE(Workplace, "the man page gives each command with its arguments") {
  const std::string page = output_of("manual");
  CHECK(mentions(page, "mote new DIR [OPTIONS]"));
  CHECK(mentions(page, "mote map pack TEXT \\-o PNG [OPTIONS]"));
  CHECK(mentions(page, "\\fB\\-\\-frames N\\fR\n\\&Stop after so many frames\n"));
}

TEST_CASE_FIXTURE(Workplace, "bash completes commands, options, bundled carts and files") {
  write("mote.bash", output_of("completion"));
  const auto offers = [&](const std::string& line) {
    const std::string script = ". ./mote.bash; COMP_WORDS=(" + line + "); COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); " +
                               R"(_mote mote "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"; echo -n "${COMPREPLY[*]}")";
    return run_process({{"bash", "-c", script}, path()}).output;
  };
  CHECK(offers("mote dis") == "disasm");
  CHECK(offers("mote cor") == "corefall");
  CHECK(offers("mote check gam") == "game");
  CHECK(offers("mote map ch") == "check");
  CHECK(offers("mote map check my.png --pic") == "--picture");
  CHECK(offers("mote game --headl") == "--headless");
  CHECK(offers("mote new --headl").empty());
  CHECK(offers("mote run --replay cor").empty());
}

}  // namespace
}  // namespace mote
