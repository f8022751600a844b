// No command destroys a file that Mote cannot make again.
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <csignal>
#include <filesystem>
#include <fstream>

#include "cli/workplace.hpp"
#include "support/before_signature.hpp"

namespace mote {
namespace {

struct OutputPlace : Workplace {
  // Gives the cause for which `command` refuses to write `file`, and checks that the file is as it was.
  [[nodiscard]] std::string cause_of_keeping(const std::string& command, const std::string& file) const {
    constexpr std::string_view ending = ", so it will not be replaced";
    const std::string before = read(file);
    const std::string opening = file + ": error: this file ";
    const std::string error = error_of(command + " " + file);
    CHECK((read(file) == before));
    REQUIRE(error.starts_with(opening));
    REQUIRE(error.ends_with(ending));
    return error.substr(opening.size(), error.size() - opening.size() - ending.size());
  }

  const std::string one_frame = "game --headless --frames 1 ";
  const std::vector<std::pair<std::string, std::string>> writers{{one_frame + "--record", "run.txt"},
                                                                 {one_frame + "--screenshot", "shot.png"},
                                                                 {one_frame + "--wav", "sound.wav"},
                                                                 {one_frame + "--gif", "run.gif"},
                                                                 {"profile game --frames 1 --flame", "game.folded"},
                                                                 {"map legend -o", "legend.gpl"},
                                                                 {"build game -o", "packed.png"}};
};

TEST_CASE_FIXTURE(OutputPlace, "an output replaces an earlier one of its kind, and no other file") {
  for (const auto& [command, own] : writers) {
    write(own, "");
    output_of(fmt::format("{} {}", command, own));
    output_of(fmt::format("{} {}", command, own));
  }
  for (const auto& [command, own] : writers) {
    for (const auto& other : writers) {
      // A legend's form follows from the name of its file.
      if (other.second != own && !own.ends_with(".gpl")) {
        CHECK(cause_of_keeping(command, other.second).starts_with("is another kind of output"));
      }
    }
    CHECK(cause_of_keeping(command, "press.txt") == "is not signed as an output of Mote");
  }
}

TEST_CASE_FIXTURE(OutputPlace, "an output that has been changed anywhere, or added to, is kept") {
  for (const auto& [command, own] : writers) {
    output_of(fmt::format("{} {}", command, own));
    const std::string original = read(own);
    for (const size_t place : {size_t{5}, before_signature(original).size() - 1, original.size() - 1}) {
      std::string changed = original;
      changed[place] ^= 1;
      write(own, changed);
      CHECK(cause_of_keeping(command, own) == "has been edited since Mote wrote it");
    }
    write(own, original + "# my notes\n30 right+a\n");
    CHECK(cause_of_keeping(command, own) == "has been edited since Mote wrote it");
  }
}

TEST_CASE_FIXTURE(OutputPlace, "a signature is the hash of all before it, wrapped as the type of its file allows") {
  using namespace std::string_literals;
  for (const auto& [command, own] : writers) {
    output_of(fmt::format("{} {}", command, own));
  }
  const auto ends_with = [&](const char* name, const std::string& before, const std::string& after) {
    const std::string file = read(name);
    const std::string opening = file.substr(0, file.rfind(before));
    return file == fmt::format("{}{}{:016x}{}", opening, before, hash_bytes(as_bytes(opening)), after);
  };
  CHECK(ends_with("run.txt", "# Mote replay ", "\n"));
  CHECK(ends_with("game.folded", "Mote stacks ", " 0\n"));
  CHECK(ends_with("run.gif", "\x21\xFE\x1FMote animation ", "\0\x3B"s));
  CHECK(ends_with("sound.wav", "mote\x1C\0\0\0Mote sound "s, " "));
  const std::string wav = read("sound.wav");
  CHECK(peek<uint32_t>(as_bytes(wav).data() + 4) == wav.size() - 8);
  CHECK(peek<uint32_t>(as_bytes(wav).data() + 40) == 44100 / 60 * 2);
  CHECK(run_process({{"identify", "-format", "%c", "packed.png"}, path()}).output.starts_with("Mote cart:counter "));
}

TEST_CASE_FIXTURE(OutputPlace, "a screenshot from the first release can still be replaced") {
  std::filesystem::copy_file(MOTE_SOURCE_DIR "/tests/cli/samples/screenshot-0.1.0.png", *this / "old.png");
  output_of(one_frame + "--screenshot old.png");
}

TEST_CASE_FIXTURE(OutputPlace, "a WAV file or a replay that is only like Mote's is kept") {
  output_of(one_frame + "--wav song.wav --record run.txt");
  write("song.wav", before_signature(read("song.wav")));
  write("run.txt", before_signature(read("run.txt")));
  CHECK(cause_of_keeping(one_frame + "--wav", "song.wav") == "is not signed as an output of Mote");
  CHECK(cause_of_keeping("sound corefall shoot_pea --wav", "song.wav") == "is not signed as an output of Mote");
  CHECK(cause_of_keeping(one_frame + "--record", "run.txt") == "is not signed as an output of Mote");
}

TEST_CASE_FIXTURE(OutputPlace, "a packed cart is replaced by a new build of its game, and by no other game") {
  output_of("build game -o packed.png");
  write("game/main.mote", "fn draw() { clear(2) }");
  output_of("build game -o packed.png");
  write("game.asm", output_of("disasm packed.png"));
  for (const char* command : {"build orbit -o", "asm game.asm -o", "asm game.asm --assets orbit -o"}) {
    CHECK(cause_of_keeping(command, "packed.png") == "holds another game (`cart:counter`)");
  }
  output_of("asm game.asm --assets game -o packed.png");
}

TEST_CASE_FIXTURE(OutputPlace, "a pipe gets no signature, and a file with the very same bytes may be replaced") {
  const Outcome piped = run_process({{"sh", "-c", "\"$0\" build game -o /dev/stdout | cat", MOTE_PROGRAM}, path()});
  CHECK_FALSE(mentions(piped.output, "Mote cart"));
  write("packed.png", piped.output);
  output_of("build game -o packed.png");
  CHECK(mentions(read("packed.png"), "Mote cart"));
}

TEST_CASE_FIXTURE(OutputPlace, "a file that appears or is edited during a run is kept") {
  output_of(one_frame + "--record run.txt");
  Process process(invocation("game --headless --watch --record run.txt --screenshot a.png --wav a.wav --gif a.gif"));
  REQUIRE(eventually([&] { return mentions(process.output(), "score 0"); }));
  const std::vector<std::string> files{"run.txt", "a.png", "a.wav", "a.gif"};
  for (const std::string& file : files) {
    write(file, "mine");
  }
  process.send(SIGINT);
  const Outcome outcome = process.wait();
  CHECK(outcome.status == 1);
  for (const std::string& file : files) {
    CHECK(mentions(outcome.errors, file + ": error: this file is not signed"));
    CHECK(read(file) == "mine");
  }
}

TEST_CASE_FIXTURE(OutputPlace, "a huge file is checked without being loaded") {
  output_of(one_frame + "--wav sound.wav");
  const std::string wav = read("sound.wav");
  std::filesystem::resize_file(*this / "sound.wav", 300U << 20);
  std::ofstream(*this / "sound.wav", std::ios::app) << wav.substr(before_signature(wav).size());
  Invocation capped = invocation(one_frame + "--wav sound.wav");
  capped.arguments.insert(capped.arguments.begin(), {"prlimit", "--data=100000000"});
  CHECK(mentions(run_process(capped).errors, "has been edited since"));
}

TEST_CASE_FIXTURE(OutputPlace, "an output keeps a hard link and an owner, and refuses a read-only file") {
  output_of(one_frame + "--record run.txt --wav sound.wav");
  std::filesystem::create_hard_link(*this / "run.txt", *this / "same.txt");
  const uid_t owner = geteuid() == 0 ? 1234 : geteuid();
  REQUIRE(chown((*this / "sound.wav").c_str(), owner, -1) == 0);
  const std::vector<std::string> names = list();
  output_of("game --headless --frames 7 --record run.txt --wav sound.wav");
  CHECK(before_signature(read("same.txt")).ends_with("\n7 -\n"));
  struct stat status {};
  stat((*this / "sound.wav").c_str(), &status);
  CHECK(status.st_uid == owner);
  CHECK(before_signature(read("sound.wav")).size() == 44 + 7 * (44100 / 60) * 2);
  CHECK(list() == names);

  std::filesystem::permissions(*this / "run.txt", std::filesystem::perms::owner_read);
  CHECK(error_of(one_frame + "--record run.txt") == "run.txt: error: cannot write it: it is read-only");
}

// Only root may make the node. Its number, 0, is that of no real disk.
TEST_CASE_FIXTURE(Workplace, "an output is not written to a disk device" * doctest::skip(geteuid() != 0)) {
  if (mknod((*this / "disk").c_str(), S_IFBLK | 0600, 0) != 0) {
    MESSAGE("this system lets nobody make a device node");
    return;
  }
  CHECK(error_of("build game -o disk") == "disk: error: this is a disk, so it will not be written to");
}

TEST_CASE_FIXTURE(Workplace, "an output never replaces an input, even one of its kind under another name") {
  output_of("game --headless --frames 1 --record run.txt --screenshot game/label.png");
  output_of("build game -o packed.png");
  write("game/cart.toml", "label = \"label.png\"");
  std::filesystem::create_symlink("run.txt", *this / "link.txt");
  for (const char* words : {"game --headless --replay run.txt --record link.txt", "build packed.png -o ./packed.png",
                            "game --headless --frames 1 --screenshot game/label.png"}) {
    CHECK(mentions(error_of(words), "one of the command's inputs"));
  }
}

TEST_CASE_FIXTURE(Workplace, "outputs are checked before the run, and leave nothing behind") {
  const std::vector<std::string> before = list();
  for (const std::string options : {"--record absent/run.txt", "--screenshot game", "--wav press.txt/sound.wav",
                                    "--record both --screenshot ./both"}) {
    const Outcome outcome = run("game --headless --frames 1 " + options);
    CAPTURE(options);
    CHECK(outcome.status == 1);
    CHECK(outcome.output == "");
  }
  CHECK(list() == before);
}

TEST_CASE_FIXTURE(Workplace, "a run that cannot open its window keeps the recording before it") {
  output_of("game --headless --replay press.txt --record run.txt");
  const std::string before = read("run.txt");
  CHECK(run("game --record run.txt").status == 1);
  CHECK(read("run.txt") == before);
}

TEST_CASE_FIXTURE(Workplace, "one output that fails does not cost the others") {
  CHECK(error_of("game --headless --frames 99 --wav /dev/full --record run.txt").starts_with("/dev/full: error: "));
  CHECK(has("run.txt"));
}

}  // namespace
}  // namespace mote
