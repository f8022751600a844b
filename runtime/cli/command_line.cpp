// The only file that includes CLI11, which is slow to compile.
#include "cli/command_line.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <CLI/CLI.hpp>
#include <algorithm>

#include "cli/usage.hpp"
#include "formats/refusal.hpp"
#include "platform/files.hpp"
#include "platform/terminal.hpp"

namespace mote {
namespace {

CLI::Option* add_argument(CLI::App& app, const Usage::Argument& argument) {
  const std::string name = argument.names.empty() ? argument.value : fmt::format("{}", fmt::join(argument.names, ","));
  if (argument.value.empty()) {
    return app.add_flag_callback(
        name, [&argument] { argument.take({}); }, argument.help);
  }
  const CLI::callback_t take_each = [&argument](const CLI::results_t& values) {
    for (const std::string& value : values) {
      if (value.empty()) {
        refuse_file({}, argument.title() + " cannot be empty");
      }
      argument.take(value);
    }
    return true;
  };
  CLI::Option* option = app.add_option(name, take_each, argument.help);
  if (argument.repeats && argument.names.empty()) {
    option->expected(1, -1)->allow_extra_args();
  }
  return option->type_name(argument.names.empty() ? "" : argument.value)
      ->multi_option_policy(argument.repeats ? CLI::MultiOptionPolicy::TakeAll : CLI::MultiOptionPolicy::Throw);
}

// `usage` must outlive `app`.
void add_usage(CLI::App& app, const Usage& usage) {
  for (const Usage::Argument& argument : usage.arguments) {
    CLI::Option* option = add_argument(app, argument)->required(argument.required);
    if (!argument.needs.empty()) {
      option->needs(app.get_option(argument.needs));
    }
    if (!argument.excludes.empty()) {
      option->excludes(app.get_option(argument.excludes));
    }
  }
  for (const Usage& command : usage.commands) {
    add_usage(*app.add_subcommand(command.name, command.help)->group("Commands")->footer(""), command);
  }
  app.require_subcommand(usage.commands.empty() ? 0 : 1);
}

// False if they ask for help or the version, which it has then printed. Throws a Refusal.
bool parse_arguments(CLI::App& app, const std::vector<std::string>& arguments) {
  try {
    // CLI11 takes them from the back.
    app.parse(std::vector(arguments.rbegin(), arguments.rend()));
    return true;
  } catch (const CLI::Success& request) {
    app.exit(request);
    return false;
  } catch (const CLI::ParseError& error) {
    refuse_file({}, error.what());
  }
}

const Usage* find_command(const Usage& group, std::string_view name) {
  const auto found = std::find_if(group.commands.begin(), group.commands.end(),
                                  [&](const Usage& command) { return command.name == name; });
  return found == group.commands.end() ? nullptr : &*found;
}

// The likeliest slip among the commands and `others`, or else all of the commands.
std::string suggest_command(const Usage& group, std::string_view word, std::vector<std::string_view> others = {}) {
  std::vector<std::string_view> names;
  for (const Usage& command : group.commands) {
    names.emplace_back(command.name);
  }
  others.insert(others.begin(), names.begin(), names.end());
  const std::string guess = did_you_mean(word, others);
  return guess.empty() ? fmt::format("the commands are: {}", fmt::join(names, ", ")) : guess;
}

bool asks_for_help(std::string_view word) { return word == "-h" || word == "--help"; }

// A bare word that names nothing is taken for a command. What looks like a path gets the message for a missing file.
bool may_follow_run(const std::string& word) {
  return word.empty() || word.starts_with('-') || word.find_first_of("./") != std::string::npos ||
         file_kind(word) != FileKind::missing || is_bundled_cart(word);
}

// Puts `run` first where it is left out. Gives the program itself for its own options. Throws a Refusal.
const Usage& choose_command(const Usage& program, std::vector<std::string>& arguments) {
  if (!arguments.empty() && (asks_for_help(arguments[0]) || arguments[0] == "--version")) {
    return program;
  }
  const Usage* command = arguments.empty() ? nullptr : find_command(program, arguments[0]);
  if (command == nullptr) {
    if (!arguments.empty() && !may_follow_run(arguments[0])) {
      refuse_file({}, "there is no command or cart `" + arguments[0] + "`",
                  suggest_command(program, arguments[0], bundled_cart_names()));
    }
    arguments.insert(arguments.begin(), program.commands.front().name);
    return program.commands.front();
  }
  const std::string word = arguments.size() > 1 ? arguments[1] : "";
  if (command->commands.empty() || asks_for_help(word)) {
    return *command;
  }
  const Usage* inner = find_command(*command, word);
  if (inner == nullptr) {
    refuse_file(
        {},
        fmt::format("`mote {}` needs one of its commands{}", command->name, word.empty() ? "" : ", not `" + word + "`"),
        suggest_command(*command, word));
  }
  return *inner;
}

// Null if there is nothing left to do. Throws a Refusal.
const Usage* read_command_line(const Usage& program, std::vector<std::string> arguments) {
  if (!arguments.empty() && arguments[0] == "help") {
    arguments.erase(arguments.begin());
    arguments.emplace_back("--help");
  }
  const Usage& command = choose_command(program, arguments);
  CLI::App app{program.help, program.name};
  app.set_version_flag("--version", "mote " MOTE_VERSION, "Print the version and exit");
  app.get_formatter()->label("SUBCOMMAND", "COMMAND");
  app.get_formatter()->column_width(22);
  add_usage(app, program);
  app.footer(
      "`mote [CART] [OPTIONS]` is short for `mote run`, and `mote` alone plays Corefall.\n"
      "`mote map list` shows more worlds for it. `mote COMMAND --help` lists a command's options.");
  try {
    return parse_arguments(app, arguments) ? &command : nullptr;
  } catch (Refusal& refusal) {
    std::string words = &command == &program ? "" : command.name + " ";
    if (!words.empty() && command.name != arguments[0]) {
      words.insert(0, arguments[0] + " ");
    }
    refusal.diagnostics.front().hint = "`mote " + words + "--help` shows the usage";
    throw;
  }
}

}  // namespace

RunCommand parse_run_options(const std::vector<std::string>& options) {
  RunCommand run;
  const Usage usage = run_usage(run);
  CLI::App app;
  app.set_help_flag();
  add_usage(app, usage);
  parse_arguments(app, options);
  return run;
}

ExitStatus obey_command_line(const std::vector<std::string>& arguments) {
  const Usage program = program_usage();
  const Usage* command = nullptr;
  if (!attempt([&] { command = read_command_line(program, arguments); })) {
    return ExitStatus::wrong_usage;
  }
  return command != nullptr && command->carry_out ? command->carry_out() : ExitStatus::done;
}

}  // namespace mote
