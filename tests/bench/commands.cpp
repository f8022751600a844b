// Times every command on a tiny cart or world, on Corefall's, and on ones at a quarter of the limits and at the limits.
#include <fmt/ranges.h>

#include <filesystem>
#include <sstream>

#include "bench/large_cart.hpp"
#include "bench/timing.hpp"

namespace mote {
namespace {

class Workbench {
 public:
  explicit Workbench(std::string mote) : mote_(std::move(mote)) {}

  std::string run(const std::string& command) {
    const Outcome outcome = run_process(invocation(command));
    insist(outcome.status == 0, command + ": " + outcome.errors);
    return outcome.output;
  }

  // `out` is free for it to write.
  Timed time(const std::string& command) {
    return time_process(invocation(command), [&] { std::filesystem::remove_all(folder / "out"); });
  }

  // `{0}` in a command stands for each subject. The last two subjects differ fourfold in size.
  void tabulate(std::string_view heading, const std::vector<std::string>& subjects,
                const std::vector<std::string>& commands) {
    fmt::print("| Command, in ms | {} | Growth |\n|---|---|---|---|---|---|\n", heading);
    for (const std::string& command : commands) {
      std::vector<double> times;
      times.reserve(subjects.size());
      for (const std::string& subject : subjects) {
        times.push_back(1000 * time(fmt::format(fmt::runtime(command), subject)).seconds);
      }
      fmt::print("| `{}` | {:.0f} | {:.1f}x |\n", fmt::format(fmt::runtime(command), "X"), fmt::join(times, " | "),
                 times.back() / times[times.size() - 2]);
    }
    fmt::print("\n");
  }

  TemporaryFolder folder;

 private:
  [[nodiscard]] Invocation invocation(const std::string& command) const {
    Invocation made{{mote_}, folder.path()};
    std::istringstream words(command);
    for (std::string word; words >> word;) {
      made.arguments.push_back(word);
    }
    return made;
  }

  std::string mote_;
};

void time_carts(Workbench& bench) {
  bench.run("new tiny");
  bench.run("new copy --from corefall");
  write_large_cart(bench.folder, "quarter", 128);
  write_large_cart(bench.folder, "full", 256);
  const std::vector<std::string> carts{"tiny", "copy", "quarter", "full"};
  for (const std::string& cart : carts) {
    bench.run(fmt::format("build {0} -o {0}.png", cart));
    bench.folder.write(cart + ".asm", bench.run("disasm " + cart));
  }
  bench.tabulate(
      "Starter | Corefall | A quarter | The limits", carts,
      {"check {0}", "run {0} --headless --frames 1", "run {0}.png --headless --frames 1", "profile {0} --frames 60",
       "build {0} -o out", "export web {0} -o out", "disasm {0}", "fmt {0}", "sound {0}"});
}

void time_maps(Workbench& bench) {
  bench.run("map new -o new.png");
  bench.run("map export -o own.png");
  bench.folder.write("new.txt", bench.run("map dump new.png"));
  bench.folder.write("own.txt", bench.run("map dump own.png"));
  for (const int side : {128, 256}) {
    bench.folder.write(fmt::format("{}.txt", side), large_world(side));
    bench.run(fmt::format("map pack {0}.txt -o {0}.png", side));
  }
  bench.tabulate(
      "`map new` | Corefall | 128x128 | 256x256", {"new", "own", "128", "256"},
      {"--map {0}.png --headless --frames 1", "map check {0}.png", "map check {0}.png --picture out",
       "map render {0}.png -o out", "map export {0}.png -o out", "map dump {0}.png", "map pack {0}.txt -o out"});
}

void time_the_rest(Workbench& bench) {
  bench.run("run --headless --autoplay --until win --record win.txt");
  fmt::print("| Command, in ms | |\n|---|---|\n");
  for (const char* command :
       {"--version", "list", "new out", "new out --from corefall", "map new -o out", "map legend", "map list",
        "asm tiny.asm --assets tiny -o out", "asm copy.asm --assets copy -o out",
        "asm quarter.asm --assets quarter -o out", "test tiny", "test full", "sound tiny win --wav out",
        "--headless --frames 1", "--headless --replay win.txt --frames 3600 --wav out",
        "--headless --replay win.txt --frames 3600 --gif out"}) {
    fmt::print("| `{}` | {:.0f} |\n", command, 1000 * bench.time(command).seconds);
  }
  for (const std::string engine : {"jit", "interpreter"}) {
    const Timed timed = bench.time("run --headless --replay win.txt --events --engine " + engine);
    const double frames = std::stod(timed.output.substr(timed.output.rfind('\n', timed.output.size() - 2)));
    fmt::print("\nThe replay that wins Corefall runs at {:.0f}x real time with `--engine {}`.\n",
               frames / 60 / timed.seconds, engine);
  }
}

}  // namespace
}  // namespace mote

int main(int count, char** arguments) {
  mote::insist(count == 2, "give the path of mote");
  mote::Workbench bench(arguments[1]);
  mote::time_carts(bench);
  mote::time_maps(bench);
  mote::time_the_rest(bench);
}
