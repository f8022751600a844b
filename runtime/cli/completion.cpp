// `mote completion`: a script with which bash completes commands, options and the names of bundled carts.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "cli/usage.hpp"
#include "tools/loading/cart_location.hpp"

namespace mote {
namespace {

// Where it offers nothing, bash completes a file's name.
constexpr const char* completion_frame = R"script(# Completion of `mote` for bash.
_mote() {{
  local commands options valued carts
  case "${{COMP_WORDS[*]:1:COMP_CWORD-1}} " in
{}  esac
  if [[ " $valued " == *" $3 "* ]]; then
    COMPREPLY=()
  elif [[ $2 == -* ]]; then
    mapfile -t COMPREPLY < <(compgen -W "--help $options" -- "$2")
  else
    mapfile -t COMPREPLY < <(compgen -W "$commands $carts" -- "$2"; [[ $carts ]] && compgen -f -- "$2")
  fi
}}
complete -o default -o filenames -F _mote mote
)script";

std::string offers_of(const Usage& command) {
  std::vector<std::string> options;
  std::vector<std::string> valued;
  std::vector<std::string_view> carts;
  for (const Usage::Argument& argument : command.arguments) {
    options.insert(options.end(), argument.names.begin(), argument.names.end());
    if (!argument.value.empty()) {
      valued.insert(valued.end(), argument.names.begin(), argument.names.end());
    }
    if (argument.names.empty() && argument.value == "CART") {
      carts = bundled_cart_names();
    }
  }
  return fmt::format("options='{}' valued='{}' carts='{}'", fmt::join(options, " "), fmt::join(valued, " "),
                     fmt::join(carts, " "));
}

std::string command_names(const Usage& group) {
  std::string names;
  for (const Usage& command : group.commands) {
    names += command.name + " ";
  }
  return names;
}

// The first pattern that matches counts, so a group comes after its commands.
std::string completion_cases(const Usage& group, const std::string& words) {
  std::string text;
  for (const Usage& command : group.commands) {
    const std::string name = words + command.name + " ";
    text += completion_cases(command, name);
    text += fmt::format("    '{}'*) commands='{}' {} ;;\n", name, command_names(command), offers_of(command));
  }
  return text;
}

}  // namespace

std::string format_completion(const Usage& program) {
  const std::string unnamed = offers_of(program.commands.front());
  return fmt::format(fmt::runtime(completion_frame),
                     completion_cases(program, "") + fmt::format("    ' ') commands='{0}' {1} ;;\n    *) {1} ;;\n",
                                                                 command_names(program), unnamed));
}

}  // namespace mote
