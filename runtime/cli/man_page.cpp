// `mote manual`: the man page.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "cli/usage.hpp"

namespace mote {
namespace {

constexpr const char* man_page_frame = R"(.TH MOTE 1 "" "Mote {}"
.nh
.ad l
.SH NAME
mote \- a 128x128 fantasy console, with the game Corefall
.SH SYNOPSIS
\fBmote\fR [\fICART\fR] [\fIOPTIONS\fR]
.br
\fBmote\fR \fICOMMAND\fR ...
.SH DESCRIPTION
\fBmote\fR alone plays Corefall: the arrows fly, Z fires, and Esc opens the menu.
Without a command it does \fBmote run\fR.
.SH COMMANDS
{}.SH EXIT STATUS
0 when done, 1 for refused input, a fault or a failed test, and 2 for wrong usage.
.SH FILES
.TP
.I $XDG_DATA_HOME/mote
Saves. The default is \fI\(ti/.local/share/mote\fR.
.TP
.I $XDG_CONFIG_HOME/mote
Settings. The default is \fI\(ti/.config/mote\fR.
.SH SEE ALSO
The whole manual is in \fIshare/doc/mote\fR, under the folder that Mote is installed in.
)";

// What stands between backticks is set in bold.
std::string as_roff(std::string_view text) {
  std::string result = "\\&";
  bool bold = false;
  for (const char character : text) {
    if (character == '`') {
      bold = !bold;
      result += bold ? "\\fB" : "\\fR";
    } else {
      result += character == '-' ? "\\-" : character == '\\' ? "\\e" : std::string(1, character);
    }
  }
  return result;
}

std::string spelling_of(const Usage::Argument& argument) {
  const std::string names = fmt::format("{}", fmt::join(argument.names, ", "));
  return names + (names.empty() || argument.value.empty() ? "" : " ") + argument.value;
}

std::string synopsis_of(const Usage& command) {
  std::string text;
  bool has_options = false;
  for (const Usage::Argument& argument : command.arguments) {
    if (argument.names.empty()) {
      text += argument.required ? " " + argument.value : " [" + argument.value + "]";
    } else if (argument.required) {
      text += " " + argument.names.front() + " " + argument.value;
    } else {
      has_options = true;
    }
  }
  return text + (has_options ? " [OPTIONS]" : "");
}

std::string command_sections(const Usage& group, const std::string& words) {
  std::string text;
  for (const Usage& command : group.commands) {
    const std::string name = words + " " + command.name;
    text += fmt::format(".SS \"{}\"\n{}.\n", as_roff(name + synopsis_of(command)), as_roff(command.help));
    for (const Usage::Argument& argument : command.arguments) {
      text += fmt::format(".TP\n{}\n{}\n", as_roff("`" + spelling_of(argument) + "`"), as_roff(argument.help));
    }
    text += command_sections(command, name);
  }
  return text;
}

}  // namespace

std::string format_man_page(const Usage& program) {
  return fmt::format(fmt::runtime(man_page_frame), MOTE_VERSION, command_sections(program, program.name));
}

}  // namespace mote
