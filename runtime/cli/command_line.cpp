// The only file that includes CLI11, which is slow to compile.
#include "cli/command_line.hpp"

#include <CLI/CLI.hpp>
#include <algorithm>
#include <charconv>

#include "cli/terminal.hpp"
#include "media/files.hpp"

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
    text("CART", request.cart, "", "A bundled cart's name, a folder, a .mote file or a packed cart [corefall]");
  }

  void cart_and_map(CartRequest& request) {
    cart(request);
    text("--map", request.map, "PNG", "Use this map in place of the cart's");
  }

  void engine(CartRequest& request) {
    value("--engine", "NAME", "`interpreter` or `jit` [the fastest]", [&request](const std::string& given) {
      if (given != "interpreter" && given != "jit") {
        throw CLI::ValidationError("--engine takes `interpreter` or `jit`, not `" + given + "`");
      }
      request.engine = given == "jit" ? EngineChoice::jit : EngineChoice::interpreter;
    });
  }

  void packed_output(std::string& output) { text("-o,--output", output, "PNG", "The cart to write")->required(); }

 private:
  CLI::Option* value(const std::string& name, const std::string& kind, const std::string& help,
                     const std::function<void(const std::string&)>& take) {
    const CLI::callback_t callback = [name, take](const CLI::results_t& given) {
      if (given[0].empty()) {
        throw CLI::ValidationError(name + " cannot be empty");
      }
      take(given[0]);
      return true;
    };
    return app_->add_option(name, callback, help)->type_name(kind);
  }

  CLI::App* app_;
};

void declare(CommandSyntax syntax, RunCommand& run) {
  syntax.cart_and_map(run.cart);
  syntax.flag("--headless", run.headless, "Run with no window or sound device, as fast as possible");
  syntax.number("--frames", run.frames, "Stop after so many frames");
  syntax.text("--until", run.until, "EVENT", "Stop at an event, named by its whole text or its first word");
  syntax.text("--record", run.record, "FILE", "Write the input as a replay");
  syntax.text("--replay", run.replay, "FILE", "Take the input from a replay");
  syntax.flag("--autoplay", run.autoplay, "Let the cart's bot play");
  syntax.number("--seed", run.seed, "Seed the random numbers [0 when headless or replaying]");
  syntax.flag("--events", run.events, "Print each event with its frame");
  syntax.text("--screenshot", run.screenshot, "PNG", "Write the last frame");
  syntax.text("--wav", run.wav, "WAV", "Write the run's sound");
  syntax.flag("--hash", run.hash, "Print a hash of the machine's last state");
  CLI::Option* save_dir = syntax.text("--save-dir", run.save_dir, "DIR", "Keep saves in this folder");
  syntax.flag("--session", run.session, "Keep saves in memory only")->excludes(save_dir);
  syntax.engine(run.cart);
}

void declare(CommandSyntax /*syntax*/, ListCommand& /*list*/) {}

void declare(CommandSyntax syntax, CheckCommand& check) { syntax.cart_and_map(check.cart); }

void declare(CommandSyntax syntax, TestCommand& test) {
  syntax.cart_and_map(test.cart);
  syntax.engine(test.cart);
  syntax.text("FILTER", test.filter, "", "Run only the tests with this in their names");
}

void declare(CommandSyntax syntax, BuildCommand& build) {
  syntax.cart_and_map(build.cart);
  syntax.packed_output(build.output);
}

void declare(CommandSyntax syntax, AsmCommand& assembly) {
  syntax.text("FILE", assembly.file, "", "Bytecode as text")->required();
  syntax.text("--assets", assembly.assets, "CART", "Take the art, map, sound, id and title from this cart");
  syntax.packed_output(assembly.output);
}

void declare(CommandSyntax syntax, DisasmCommand& disassembly) { syntax.cart(disassembly.cart); }

class CommandLine {
 public:
  CommandLine() {
    app_.set_version_flag("--version", "mote " MOTE_VERSION, "Print the version and exit");
    app_.require_subcommand(1);
    app_.get_formatter()->label("SUBCOMMAND", "COMMAND");
    app_.get_formatter()->column_width(22);
    app_.footer(
        "`mote [CART] [OPTIONS]` is short for `mote run`, and `mote` alone plays Corefall.\n"
        "`mote COMMAND --help` lists a command's options.");
    add<RunCommand>("run", "Play a cart");
    add<ListCommand>("list", "List the bundled carts");
    add<CheckCommand>("check", "Compile a cart and report its errors");
    add<TestCommand>("test", "Run a cart's test blocks");
    add<BuildCommand>("build", "Pack a cart into one PNG");
    add<AsmCommand>("asm", "Pack bytecode from text into a cart");
    add<DisasmCommand>("disasm", "Print a cart's bytecode as text");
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
      return wrong_usage(error.what(), help);
    }
    return chosen_();
  }

 private:
  template <class Command>
  void add(const char* name, const std::string& description) {
    const auto command = std::make_shared<Command>();
    CLI::App* subcommand = app_.add_subcommand(name, description);
    subcommand->group("Commands")->footer("");
    subcommand->callback([this, command] { chosen_ = [command] { return carry_out(*command); }; });
    declare(CommandSyntax(subcommand), *command);
    names_.emplace_back(name);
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

ExitStatus obey_command_line(std::vector<std::string> arguments) { return CommandLine().obey(std::move(arguments)); }

}  // namespace mote
