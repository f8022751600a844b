#include "cli/command_syntax.hpp"

#include <charconv>

#include "formats/refusal.hpp"
#include "formats/stored/parameter_text.hpp"

namespace mote {

Usage::Argument& CommandSyntax::texts(const std::string& name, std::vector<std::string>& target,
                                      const std::string& help) {
  Usage::Argument& argument = add(name, "", help, [&target](const std::string& given) { target.push_back(given); });
  argument.repeats = true;
  return argument;
}

Usage::Argument& CommandSyntax::flag(const std::string& name, bool& target, const std::string& help) {
  return add(name, "", help, [&target](const std::string& /*given*/) { target = true; });
}

// CLI11's own numbers take `-1` as a huge one and `010` as eight.
void CommandSyntax::number(const std::string& name, std::optional<uint64_t>& target, const std::string& help) {
  add(name, "N", help, [name, &target](const std::string& given) {
    const char* end = given.data() + given.size();
    const auto result = std::from_chars(given.data(), end, target.emplace());
    if (result.ec != std::errc{} || result.ptr != end) {
      refuse_file({}, name + " takes a whole number from 0 up, not `" + given + "`");
    }
  });
}

void CommandSyntax::cart(CartRequest& request) {
  request.prebuilt = prebuilt_programs();
  text("CART", request.cart, "", "A bundled cart's name, a folder, a .mote file or a packed cart [corefall]");
}

void CommandSyntax::cart_and_map(CartRequest& request) {
  cart(request);
  text("--map", request.map, "PNG", "Use this map, or one from `mote map list`, in place of the cart's");
}

void CommandSyntax::cart_option(CartRequest& request) {
  request.prebuilt = prebuilt_programs();
  text("--cart", request.cart, "CART", "The cart that the map is for [corefall]");
}

void CommandSyntax::map_and_cart(CartRequest& request) {
  text("MAP", request.map, "", "A PNG, or a name from `mote map list`").required = true;
  cart_option(request);
}

void CommandSyntax::engine(CartRequest& request) {
  add("--engine", "NAME", "`interpreter` or `jit` [the fastest]", [&request](const std::string& given) {
    if (given != "interpreter" && given != "jit") {
      refuse_file({}, "--engine takes `interpreter` or `jit`, not `" + given + "`");
    }
    request.engine = given == "jit" ? EngineChoice::jit : EngineChoice::interpreter;
  });
}

void CommandSyntax::parameters(ParameterValues& values) {
  const auto take = [&values](const std::string& given) {
    if (!parse_parameters(given, values)) {
      refuse_file({}, "--set takes " + std::string(parameters_form) + "; not `" + given + "`");
    }
  };
  add("--set", "NAME=N", "Hand the cart settings, and leave its save alone; `--set help` lists them", take).repeats =
      true;
}

void CommandSyntax::output(std::string& path, const std::string& what, const std::string& kind) {
  text("-o,--output", path, kind, "The " + what + " to write").required = true;
}

Usage::Argument& CommandSyntax::add(const std::string& name, const std::string& kind, const std::string& help,
                                    std::function<void(const std::string& given)> take) {
  Usage::Argument argument{.value = name, .help = help, .take = std::move(take)};
  if (name.starts_with('-')) {
    const size_t comma = name.find(',');
    argument.names =
        comma == std::string::npos ? std::vector{name} : std::vector{name.substr(0, comma), name.substr(comma + 1)};
    argument.value = kind;
  }
  return command_->arguments.emplace_back(std::move(argument));
}

}  // namespace mote
