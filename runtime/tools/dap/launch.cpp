#include "tools/dap/launch.hpp"

#include <array>
#include <nlohmann/json.hpp>

namespace mote::dap {
namespace {

// The arguments of a launch, and the options of `mote run` that they stand for.
constexpr auto launch_options = std::to_array<std::pair<const char*, const char*>>({
    {"map", "--map"},
    {"set", "--set"},
    {"headless", "--headless"},
    {"frames", "--frames"},
    {"until", "--until"},
    {"replay", "--replay"},
    {"state", "--state"},
    {"autoplay", "--autoplay"},
    {"seed", "--seed"},
    {"events", "--events"},
    {"saveDir", "--save-dir"},
    {"session", "--session"},
    {"engine", "--engine"},
});

std::vector<std::string> run_options_of(const Json& arguments) {
  std::vector<std::string> words;
  for (const auto& [key, option] : launch_options) {
    const Json given = arguments.value(key, Json(false));
    if (given == false) {
      continue;
    }
    words.emplace_back(option);
    if (given != true) {
      words.back() += "=" + (given.is_string() ? given.get<std::string>() : given.dump());
    }
  }
  // Most editors call what is to be debugged the program.
  if (const std::string cart = arguments.value("cart", arguments.value("program", "")); !cart.empty()) {
    words.insert(words.end(), {"--", cart});
  }
  return words;
}

}  // namespace

Launch read_launch(const Json& arguments) {
  const bool debugs = !arguments.value("noDebug", false);
  return {run_options_of(arguments), arguments.value("cwd", ""), debugs,
          debugs && arguments.value("stopOnEntry", false)};
}

}  // namespace mote::dap
