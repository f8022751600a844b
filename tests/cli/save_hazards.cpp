// The real program saving while it is killed, while the disk is full or read-only, and beside another console.
#include <sys/inotify.h>
#include <sys/resource.h>
#include <unistd.h>

#include <csignal>
#include <filesystem>
#include <random>
#include <set>
#include <thread>

#include "cli/workplace.hpp"
#include "formats/stored/save_file.hpp"
#include "platform/files.hpp"
#include "platform/posix.hpp"
#include "support/seeds.hpp"

namespace mote {
namespace {

using FileNames = std::vector<std::string>;

// Each launch checks that its save is all of one generation, and commits the next. So does each press of A.
constexpr std::string_view generation_cart = R"(
save var marks: [int; 12000]
fn advance() {
    var next = marks[0] + 1
    for i in 0..12000 {
        assert(marks[i] == next - 1)
        marks[i] = next
    }
    commit()
}
fn init() {
    print("loaded {marks[0]}")
    advance()
}
fn update() { if held(.a) { advance() } }
)";

// Tells when a file is next made in a folder.
class CreationWatch {
 public:
  explicit CreationWatch(const std::string& folder) { inotify_add_watch(descriptor_, folder.c_str(), IN_CREATE); }
  ~CreationWatch() { close(descriptor_); }
  CreationWatch(const CreationWatch&) = delete;
  CreationWatch& operator=(const CreationWatch&) = delete;

  // How many have been made since the last call, once there is one or the time is up.
  int take(std::chrono::seconds patience = {}) const {  // NOLINT(modernize-use-nodiscard): it also just forgets them
    int count = 0;
    while (posix::wait_for_input(descriptor_, count == 0 ? patience : std::chrono::seconds(0))) {
      std::array<char, sizeof(inotify_event) + 16> event{};  // room for just one, with a short name
      REQUIRE(posix::read_some(descriptor_, event) > 0);
      ++count;
    }
    return count;
  }

 private:
  int descriptor_ = inotify_init1(IN_CLOEXEC);
};

struct HazardRig : Workplace {
  static constexpr const char* one_frame = "game --headless --frames 1 --save-dir saves";
  static constexpr const char* for_ever = "game --headless --watch --save-dir saves";

  HazardRig() {
    write("game/main.mote", generation_cart);
    output_of(one_frame);
    output_of(one_frame);
  }

  // It throws if the file is not a whole save.
  [[nodiscard]] int generation(const std::string& ending = {}) const {
    const std::string file = read("saves/counter.save" + ending);
    return peek<int32_t>(std::get<SaveData>(decode_save(as_bytes(file))).at(0).bytes.data());
  }
  [[nodiscard]] Invocation under(const std::vector<std::string>& wrapper, const std::string& words) const {
    Invocation wrapped = invocation(words);
    wrapped.arguments.insert(wrapped.arguments.begin(), wrapper.begin(), wrapper.end());
    return wrapped;
  }
  // There is room for messages, and none for a save.
  [[nodiscard]] Invocation on_full_disk(const std::string& words) const {
    return under({"prlimit", "--fsize=8000:"}, words);
  }
  // Root gives up its right to write anywhere.
  [[nodiscard]] Outcome run_read_only(const std::string& words) const {
    namespace fs = std::filesystem;
    const std::vector<std::string> humble{"setpriv", "--bounding-set=-dac_override", "--inh-caps=-dac_override"};
    fs::permissions(*this / "saves", fs::perms::owner_read | fs::perms::owner_exec);
    Outcome outcome = run_process(geteuid() == 0 ? under(humble, words) : invocation(words));
    fs::permissions(*this / "saves", fs::perms::owner_all);
    return outcome;
  }

  FileNames usual_files{"counter.save", "counter.save.previous"};
};

// MOTE_SEED_FACTOR=25 makes it 1,000 kills inside writes.
TEST_CASE_FIXTURE(HazardRig, "killed at any moment while it saves, the console leaves the old save or the new one") {
  const CreationWatch watch(*this / "saves");
  std::mt19937 random(1);
  std::chrono::duration<double, std::micro> span(2000);  // it settles where most kills come before the write's end
  const uint32_t wanted = seed_count(40);
  uint32_t inside_write = 0;
  // On a busy machine many kills come too late, so there are tries to spare.
  for (uint32_t kill = 0; inside_write < wanted && kill < 25 * wanted; ++kill) {
    const int before = generation();
    watch.take();
    Process console(invocation("game --headless --save-dir saves"));
    REQUIRE(watch.take(std::chrono::minutes(2)) > 0);
    std::this_thread::sleep_for(span * std::uniform_real_distribution()(random));
    console.send(SIGKILL);
    const Outcome outcome = console.wait();
    REQUIRE(outcome.status == 128 + SIGKILL);
    REQUIRE(outcome.errors == "");
    REQUIRE((outcome.output.empty() || outcome.output == "loaded " + std::to_string(before) + "\n"));
    const bool is_old = generation() == before;
    REQUIRE((is_old || generation() == before + 1));
    REQUIRE(generation(".previous") >= before - 1);
    REQUIRE(list("saves").size() <= usual_files.size() + 2);
    // A write that was cut short leaves its temporary file behind.
    inside_write += is_old && list("saves").front().ends_with(".tmp") ? 1 : 0;
    span *= is_old ? 1.05 : 0.8;
  }
  CHECK(inside_write == wanted);
  const std::string last = std::to_string(generation());
  CHECK(output_of(one_frame) == "loaded " + last + "\n");
  CHECK(list("saves") == usual_files);
}

TEST_CASE_FIXTURE(HazardRig, "on a full disk the save stands and the player is told, until a retry gets through") {
  Process console(on_full_disk(for_ever));
  REQUIRE(eventually([&] { return mentions(console.errors(), "counter.save: error: could not save: "); }));
  CHECK(generation() == 2);
  CHECK(generation(".previous") == 1);
  rlimit usual{};
  getrlimit(RLIMIT_FSIZE, &usual);
  REQUIRE(prlimit(console.id(), RLIMIT_FSIZE, &usual, nullptr) == 0);
  REQUIRE(eventually([&] { return mentions(console.errors(), "saving works again"); }));
  CHECK(generation() == 3);
  console.send(SIGTERM);
  CHECK(console.wait().status == 0);
  CHECK(list("saves") == usual_files);
}

TEST_CASE_FIXTURE(HazardRig, "from a read-only folder the save loads, and a commit is refused aloud") {
  const Outcome outcome = run_read_only(one_frame);
  CHECK(outcome.status == 1);
  CHECK(outcome.output == "loaded 2\n");
  CHECK(mentions(outcome.errors, "saves: error: could not save: Permission denied"));
  CHECK(generation() == 2);
}

TEST_CASE_FIXTURE(HazardRig, "the save before a damaged one loads every time, even while nothing can be written") {
  write("saves/counter.save", "noise");
  CHECK(run_read_only(one_frame).output == "loaded 1\n");
  CHECK(run_process(on_full_disk(one_frame)).output == "loaded 1\n");
  CHECK(run_process(on_full_disk(one_frame)).output == "loaded 1\n");
  CHECK(run(one_frame).output == "loaded 1\n");
  CHECK(list("saves") == FileNames{"counter.save", "counter.save.damaged", "counter.save.previous"});
}

TEST_CASE_FIXTURE(HazardRig, "of two consoles that save at once, the last save of each is kept and a player is told") {
  // Neither can write until both have loaded the same save.
  std::optional<posix::Lock> stalled_disk(std::in_place, *this / "saves");
  Process first(invocation("game --headless --save-dir saves --replay " + write("first.txt", "10 a")));
  Process second(invocation("game --headless --save-dir saves --replay " + write("second.txt", "20 a")));
  REQUIRE(eventually([&] { return first.output() + second.output() == "loaded 2\nloaded 2\n"; }));
  stalled_disk.reset();
  CHECK(mentions(first.wait().errors + second.wait().errors, "counter.save.earlier-1: warning: another console"));
  CHECK(std::set{generation(), generation(".earlier-1")} == std::set{2 + 1 + 10, 2 + 1 + 20});
}

TEST_CASE_FIXTURE(HazardRig, "a cart that commits in every frame waits for no write, and makes few") {
  const CreationWatch watch(*this / "saves");
  const auto start = std::chrono::steady_clock::now();
  std::optional<posix::Lock> stalled_disk(std::in_place, *this / "saves");
  write("hold.txt", "500 a\n");
  write("game/main.mote", std::string(generation_cart) + "fn draw() { if frame() == 250 { print(\"halfway\") } }");
  Process console(invocation("game --headless --replay hold.txt --save-dir saves"));
  REQUIRE(eventually([&] { return mentions(console.output(), "halfway"); }));
  CHECK(generation() == 2);
  stalled_disk.reset();
  CHECK(console.wait().errors == "");
  CHECK(generation() == 2 + 1 + 500);
  // A write makes two files. Five may come at once, then one in three seconds, and one at the end.
  CHECK(watch.take() <= 2 * (5 + (std::chrono::steady_clock::now() - start) / std::chrono::seconds(3) + 1));
}

}  // namespace
}  // namespace mote
