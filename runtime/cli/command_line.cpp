// The only file that includes CLI11, which is slow to compile.
#include "cli/command_line.hpp"

#include <CLI/CLI.hpp>
#include <algorithm>
#include <charconv>

#include "cli/terminal.hpp"
#include "cli/usage.hpp"
#include "media/files.hpp"
#include "studio/setting_text.hpp"

namespace mote {
namespace {

// Declares the arguments of one command.
class CommandSyntax {
 public:
  explicit CommandSyntax(CLI::App* app) : app_(app) {}

  // `target` is a string or an optional one.
  CLI::Option* text(const std::string& name, auto& target, const std::string& kind, const std::string& help) {
    return value(name, kind, help, [&target](const std::string& given) { target = given; });
  }

  CLI::Option* texts(const std::string& name, std::vector<std::string>& target, const std::string& help) {
    return app_->add_option(name, target, help)->type_name("");
  }

  // CLI11's own numbers take `-1` as a huge one and `010` as eight.
  void number(const std::string& name, std::optional<uint64_t>& target, const std::string& help) {
    value(name, "N", help, [name, &target](const std::string& given) {
      const char* end = given.data() + given.size();
      const auto result = std::from_chars(given.data(), end, target.emplace());
      if (result.ec != std::errc{} || result.ptr != end) {
        throw CLI::ValidationError(name + " takes a whole number from 0 up, not `" + given + "`");
      }
    });
  }

  CLI::Option* flag(const std::string& name, bool& target, const std::string& help) {
    return app_->add_flag_callback(
        name, [&target] { target = true; }, help);
  }

  void cart(CartRequest& request) {
    request.prebuilt = prebuilt_programs();
    text("CART", request.cart, "", "A bundled cart's name, a folder, a .mote file or a packed cart [corefall]");
  }

  void cart_and_map(CartRequest& request) {
    cart(request);
    text("--map", request.map, "PNG", "Use this map, or one from `mote map list`, in place of the cart's");
  }

  void engine(CartRequest& request) {
    value("--engine", "NAME", "`interpreter` or `jit` [the fastest]", [&request](const std::string& given) {
      if (given != "interpreter" && given != "jit") {
        throw CLI::ValidationError("--engine takes `interpreter` or `jit`, not `" + given + "`");
      }
      request.engine = given == "jit" ? EngineChoice::jit : EngineChoice::interpreter;
    });
  }

  void cart_option(CartRequest& request) {
    request.prebuilt = prebuilt_programs();
    text("--cart", request.cart, "CART", "The cart that the map is for [corefall]");
  }

  void map_and_cart(CartRequest& request) {
    text("MAP", request.map, "", "A PNG, or a name from `mote map list`")->required();
    cart_option(request);
  }

  void output(std::string& path, const std::string& what) {
    text("-o,--output", path, "PNG", "The " + what + " to write")->required();
  }

  void settings(SettingValues& values) {
    const auto take = [&values](const std::string& given) {
      if (!parse_settings(given, values)) {
        throw CLI::ValidationError("--set takes " + std::string(settings_form) + "; not `" + given + "`");
      }
    };
    value("--set", "NAME=N", "Hand the cart settings, and leave its save alone; `--set help` lists them", take)
        ->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
  }

 private:
  CLI::Option* value(const std::string& name, const std::string& kind, const std::string& help,
                     const std::function<void(const std::string&)>& take) {
    const CLI::callback_t callback = [name, take](const CLI::results_t& given) {
      for (const std::string& one : given) {
        if (one.empty()) {
          throw CLI::ValidationError(name + " cannot be empty");
        }
        take(one);
      }
      return true;
    };
    return app_->add_option(name, callback, help)->type_name(kind);
  }

  CLI::App* app_;
};

void declare_input(CommandSyntax syntax, RunCommand& run) {
  syntax.cart_and_map(run.cart);
  syntax.settings(run.settings);
  syntax.number("--frames", run.frames, "Stop after so many frames");
  syntax.text("--until", run.until, "EVENT", "Stop at an event, named by its whole text or its first word");
  syntax.text("--replay", run.replay, "FILE", "Take the input from a replay");
  syntax.text("--state", run.state, "FILE", "Start from a save state");
  syntax.flag("--autoplay", run.autoplay, "Let the cart's bot play");
  syntax.number("--seed", run.seed, "Seed the random numbers [0 when headless or replaying]");
}

void declare(CommandSyntax syntax, RunCommand& run) {
  declare_input(syntax, run);
  syntax.flag("--watch", run.watch, "Reload code, art, sound and map when they are saved; F5 restarts");
  syntax.flag("--headless", run.headless, "Run with no window or sound device, as fast as possible");
  syntax.text("--record", run.record, "FILE", "Write the input as a replay");
  syntax.flag("--events", run.events, "Print each event with its frame");
  syntax.text("--screenshot", run.screenshot, "PNG", "Write the last frame");
  syntax.text("--gif", run.gif, "GIF", "Write the run's pictures");
  syntax.text("--wav", run.wav, "WAV", "Write the run's sound");
  syntax.flag("--hash", run.hash, "Print a hash of the machine's last state");
  CLI::Option* save_dir = syntax.text("--save-dir", run.save_dir, "DIR", "Keep saves in this folder");
  syntax.flag("--session", run.session, "Keep saves in memory only")->excludes(save_dir);
  syntax.engine(run.cart);
}

void declare(CommandSyntax /*syntax*/, ListCommand& /*list*/) {}

void declare(CommandSyntax syntax, NewCommand& creation) {
  syntax.text("DIR", creation.folder, "", "A new or empty folder")->required();
  syntax.text("--from", creation.from, "CART", "The bundled cart to copy [starter]");
}

void declare(CommandSyntax syntax, SoundCommand& sound) {
  syntax.text("SOURCE", sound.source, "", "A cart, or a file of sound text [corefall]");
  CLI::Option* name = syntax.text("NAME", sound.name, "", "The effect or tune to play; without it, they are listed");
  syntax.text("--wav", sound.wav, "WAV", "Write it to this file instead")->needs(name);
}

void declare(CommandSyntax syntax, CheckCommand& check) { syntax.cart_and_map(check.cart); }

void declare(CommandSyntax syntax, FmtCommand& format) {
  syntax.texts("PATH", format.paths, "A source file, or a folder to search for .mote files")->required();
  syntax.flag("--check", format.check, "Change nothing, and fail if a file is not formatted");
}

void declare(CommandSyntax /*syntax*/, LspCommand& /*server*/) {}

void declare(CommandSyntax /*syntax*/, DapCommand& /*server*/) {}

void declare(CommandSyntax syntax, ProfileCommand& profile) {
  declare_input(syntax, profile.run);
  syntax.number("--rows", profile.rows, "Show so many rows of each table, or with 0 all [20]");
  syntax.text("--flame", profile.flame, "FILE", "Write folded stacks, for a flame-graph viewer");
}

void declare(CommandSyntax syntax, TestCommand& test) {
  syntax.cart_and_map(test.cart);
  syntax.engine(test.cart);
  syntax.text("FILTER", test.filter, "", "Run only the tests with this in their names");
  syntax.flag("--accept", test.accept, "Write the pictures that `assert_screen` finds missing or different");
}

void declare(CommandSyntax syntax, BuildCommand& build) {
  syntax.cart_and_map(build.cart);
  syntax.output(build.output, "cart");
}

void declare(CommandSyntax syntax, ExportWebCommand& web) {
  syntax.cart_and_map(web.cart);
  syntax.text("-o,--output", web.output, "HTML", "The page to write")->required();
}

void declare(CommandSyntax syntax, AsmCommand& assembly) {
  syntax.text("FILE", assembly.file, "", "Bytecode as text")->required();
  syntax.text("--assets", assembly.assets, "CART", "Take the art, map, sound, id and title from this cart");
  syntax.output(assembly.output, "cart");
}

void declare(CommandSyntax syntax, DisasmCommand& disassembly) { syntax.cart(disassembly.cart); }

void declare(CommandSyntax syntax, MapListCommand& list) { syntax.cart_option(list.cart); }

void declare(CommandSyntax syntax, MapExportCommand& map) {
  syntax.text("MAP", map.cart.map, "", "A name from `mote map list`, or a PNG [the cart's own map]");
  syntax.cart_option(map.cart);
  syntax.output(map.output, "map");
}

void declare(CommandSyntax syntax, MapNewCommand& map) {
  syntax.cart_option(map.cart);
  syntax.output(map.output, "map");
}

void declare(CommandSyntax syntax, MapLegendCommand& legend) {
  syntax.cart_option(legend.cart);
  syntax.text("-o,--output", legend.output, "FILE", "Write a .txt table, a .gpl palette or a .png picture");
}

void declare(CommandSyntax syntax, MapCheckCommand& check) {
  syntax.map_and_cart(check.cart);
  syntax.text("--picture", check.picture, "PNG", "Draw the order in which the world opens, with problems ringed");
}

void declare(CommandSyntax syntax, MapRenderCommand& render) {
  syntax.map_and_cart(render.cart);
  syntax.output(render.output, "picture");
}

void declare(CommandSyntax syntax, MapDumpCommand& dump) { syntax.map_and_cart(dump.cart); }

void declare(CommandSyntax syntax, MapPackCommand& pack) {
  syntax.text("TEXT", pack.text, "", "A map as text, a character for each cell")->required();
  syntax.cart_option(pack.cart);
  syntax.output(pack.output, "map");
}

Usage usage_of(const CLI::App& app) {
  Usage usage{app.get_name(), app.get_description()};
  for (const CLI::Option* option : app.get_options()) {
    if (option == app.get_help_ptr()) {
      continue;
    }
    Usage::Argument argument{.help = option->get_description(), .required = option->get_required()};
    for (const std::string& name : option->get_snames()) {
      argument.names.push_back("-" + name);
    }
    for (const std::string& name : option->get_lnames()) {
      argument.names.push_back("--" + name);
    }
    argument.value = argument.names.empty() ? option->get_name() : option->get_type_name();
    usage.arguments.push_back(argument);
  }
  for (const CLI::App* command : app.get_subcommands({})) {
    usage.commands.push_back(usage_of(*command));
  }
  return usage;
}

class CommandLine {
 public:
  CommandLine() {
    app_.set_version_flag("--version", "mote " MOTE_VERSION, "Print the version and exit");
    app_.require_subcommand(1);
    app_.get_formatter()->label("SUBCOMMAND", "COMMAND");
    app_.get_formatter()->column_width(22);
    app_.footer(
        "`mote [CART] [OPTIONS]` is short for `mote run`, and `mote` alone plays Corefall.\n"
        "`mote map list` shows more worlds for it. `mote COMMAND --help` lists a command's options.");
    add<RunCommand>(app_, "run", "Play a cart");
    add<ListCommand>(app_, "list", "List the bundled carts");
    add<NewCommand>(app_, "new", "Start a cart of your own");
    add<CheckCommand>(app_, "check", "Compile a cart and report its errors");
    add<TestCommand>(app_, "test", "Run a cart's test blocks");
    add<SoundCommand>(app_, "sound", "List a cart's sounds, or play one");
    add<FmtCommand>(app_, "fmt", "Lay out source files in the one style");
    add<LspCommand>(app_, "lsp", "Serve an editor as its language server");
    add<DapCommand>(app_, "dap", "Serve an editor as its debugger, which also steps backward");
    add<ProfileCommand>(app_, "profile", "Count a run's cycles by function and by line");
    add<BuildCommand>(app_, "build", "Pack a cart into one PNG");
    add<ExportWebCommand>(*add_group(app_, "export", "Make a cart play where Mote is not installed"), "web",
                          "Write one page that plays the cart in a browser");
    add<AsmCommand>(app_, "asm", "Pack bytecode from text into a cart");
    add<DisasmCommand>(app_, "disasm", "Print a cart's bytecode as text");
    add_map_commands(*add_group(app_, "map", "Draw, check and list worlds to play with `--map`"));
    add_description("manual", "Print the man page",
                    [](const Usage& usage) { return format_man_page(usage, MOTE_VERSION); });
    add_description("completion", "Print a script that completes these commands in bash", format_completion);
  }

  ExitStatus obey(std::vector<std::string> arguments) {
    if (arguments.empty() || !opens_a_command(arguments[0])) {
      if (const std::string guess = arguments.empty() ? "" : mistyped_command(arguments[0]); !guess.empty()) {
        return wrong_usage("there is no command or cart `" + arguments[0] + "`", guess);
      }
      arguments.insert(arguments.begin(), "run");
    }
    const std::string help = "`mote " + (arguments[0][0] == '-' ? "" : arguments[0] + " ") + "--help` shows the usage";
    try {
      // CLI11 takes them from the back.
      app_.parse(std::vector(arguments.rbegin(), arguments.rend()));
    } catch (const CLI::Success& request) {
      app_.exit(request);
      return ExitStatus::done;
    } catch (const CLI::ParseError& error) {
      if (arguments[0] == "export" && app_.get_subcommand("export")->get_subcommands().empty()) {
        return wrong_usage("`mote export` needs the kind of export, as in `mote export web`", help);
      }
      const bool lacks_command = arguments[0] == "map" && app_.get_subcommand("map")->get_subcommands().empty();
      return wrong_usage(
          lacks_command ? "`mote map` needs one of its commands, such as `new` or `check`" : error.what(), help);
    }
    return chosen_();
  }

 private:
  void add_map_commands(CLI::App& map) {
    map.require_subcommand(1);
    add<MapNewCommand>(map, "new", "Write a small world that can be won, to start from");
    add<MapExportCommand>(map, "export", "Write the cart's map, ready to edit");
    add<MapLegendCommand>(map, "legend", "Say what each colour means");
    add<MapCheckCommand>(map, "check", "Say whether a world can be won, and if not, where it fails");
    add<MapRenderCommand>(map, "render", "Draw a whole world as the game does");
    add<MapDumpCommand>(map, "dump", "Print a map as text");
    add<MapPackCommand>(map, "pack", "Turn that text into a map again");
    add<MapListCommand>(map, "list", "List the bundled worlds");
  }

  // A command that prints something made from all the declarations.
  void add_description(const char* name, const std::string& description, std::string (*format)(const Usage&)) {
    add_group(app_, name, description)->callback([this, format] {
      chosen_ = [this, format] {
        std::fputs(format(usage_of(app_)).c_str(), stdout);
        return ExitStatus::done;
      };
    });
  }

  CLI::App* add_group(CLI::App& parent, const char* name, const std::string& description) {
    if (&parent == &app_) {
      names_.emplace_back(name);
    }
    return parent.add_subcommand(name, description)->group("Commands")->footer("");
  }

  template <class Command>
  void add(CLI::App& parent, const char* name, const std::string& description) {
    const auto command = std::make_shared<Command>();
    CLI::App* subcommand = add_group(parent, name, description);
    subcommand->callback([this, command] { chosen_ = [command] { return carry_out(*command); }; });
    declare(CommandSyntax(subcommand), *command);
  }

  [[nodiscard]] bool opens_a_command(const std::string& word) const {
    return word == "-h" || word == "--help" || word == "--version" ||
           std::find(names_.begin(), names_.end(), word) != names_.end();
  }

  [[nodiscard]] std::string mistyped_command(const std::string& word) const {
    const bool may_be_cart = file_kind(word) != FileKind::missing || is_bundled_cart(word);
    return may_be_cart ? "" : did_you_mean(word, names_);
  }

  static ExitStatus wrong_usage(std::string message, std::string hint) {
    tell({.message = std::move(message), .hint = std::move(hint)});
    return ExitStatus::wrong_usage;
  }

  CLI::App app_{"Mote, a 128x128 fantasy console.", "mote"};
  std::vector<std::string_view> names_;
  std::function<ExitStatus()> chosen_;
};

}  // namespace

RunCommand parse_run_options(const std::vector<std::string>& options) {
  RunCommand run;
  CLI::App app;
  declare(CommandSyntax(&app), run);
  try {
    app.parse(std::vector(options.rbegin(), options.rend()));
  } catch (const CLI::ParseError& error) {
    throw Refusal{{{.message = error.what()}}};
  }
  return run;
}

ExitStatus obey_command_line(std::vector<std::string> arguments) { return CommandLine().obey(std::move(arguments)); }

}  // namespace mote
