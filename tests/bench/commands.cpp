// Times whole commands on a tiny cart, on Corefall, and on a cart of 200,000 lines.
#include <filesystem>

#include "bench/timing.hpp"

namespace mote {
namespace {

std::string large_source() {
  std::string source = "struct Body { x: fix, y: fix, hits: int }\nvar bodies: [Body; 64]\n";
  for (int index = 0; index < 20'000; ++index) {
    source += fmt::format(R"(fn step{0}(body: ref Body, push: fix) -> bool {{
    body.x += push * {1}
    for other in bodies {{
        if abs(other.x - body.x) < 4 && other.hits > {0} {{
            body.hits += 1
        }}
    }}
    return body.hits > {1}
}}

)",
                          index, index % 9);
  }
  return source;
}

void time_commands(const std::string& mote) {
  TemporaryFolder folder;
  const auto run = [&](std::vector<std::string> words) {
    words.insert(words.begin(), mote);
    const auto remove_output = [&] { std::filesystem::remove_all(folder / "out"); };
    return time_process({words, folder.path()}, remove_output);
  };
  const auto once = [&](std::vector<std::string> words) {
    words.insert(words.begin(), mote);
    insist(run_process({words, folder.path()}).status == 0, "could not make the carts: " + words[1]);
  };
  once({"new", "tiny"});
  once({"new", "large"});
  once({"new", "middle", "--from", "corefall"});
  folder.write("large/bulk.mote", large_source());
  folder.write("large/main.mote", "import \"bulk.mote\"\n" + folder.read("large/main.mote"));

  fmt::print("| Command, in ms | Tiny cart | Corefall's source | 200,000 lines |\n|---|---|---|---|\n");
  const std::vector<std::vector<std::string>> commands{
      {"check"}, {"run", "--headless", "--frames", "1"}, {"build", "-o", "out"}, {"disasm"},
      {"fmt"},   {"profile", "--frames", "60"}};
  for (const auto& command : commands) {
    fmt::print("| `{}` |", fmt::join(command, " "));
    for (const char* cart : {"tiny", "middle", "large"}) {
      std::vector<std::string> words = command;
      words.insert(words.begin() + 1, cart);
      fmt::print(" {:.0f} |", 1000 * run(words).seconds);
    }
    fmt::print("\n");
  }

  once({"map", "export", "-o", "world.png"});
  fmt::print("\n| Bundled Corefall, in ms | |\n|---|---|\n");
  for (const std::vector<std::string>& words : {std::vector<std::string>{"run", "--headless", "--frames", "1"},
                                                {"map", "check", "world.png"},
                                                {"map", "render", "world.png", "-o", "out"},
                                                {"map", "dump", "world.png"},
                                                {"new", "out", "--from", "corefall"}}) {
    fmt::print("| `{}` | {:.0f} |\n", fmt::join(words, " "), 1000 * run(words).seconds);
  }

  once({"run", "--headless", "--autoplay", "--until", "win", "--record", "win.txt"});
  for (const char* engine : {"jit", "interpreter"}) {
    const Timed timed = run({"run", "--headless", "--replay", "win.txt", "--events", "--engine", engine});
    const double frames = std::stod(timed.output.substr(timed.output.rfind('\n', timed.output.size() - 2)));
    fmt::print("\nThe replay that wins Corefall runs at {:.0f}x real time with `--engine {}`.\n",
               frames / 60 / timed.seconds, engine);
  }
}

}  // namespace
}  // namespace mote

int main(int count, char** arguments) {
  mote::insist(count == 2, "give the path of mote");
  mote::time_commands(arguments[1]);
}
