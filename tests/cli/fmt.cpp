// `mote fmt` on files and folders.
#include <sys/stat.h>
#include <unistd.h>

#include <filesystem>

#include "cli/workplace.hpp"

namespace mote {
namespace {

TEST_CASE_FIXTURE(Workplace, "fmt lays out the source in files and folders, and names what it changed") {
  for (const char* name :
       {"a/one.mote", "a/b/TWO.MOTE", "a/.hidden/three.mote", "a/notes.txt", "four.mote", "five.mote"}) {
    write(name, "var x=1");
  }
  write("a/tidy.mote", "var x = 1\n");
  std::filesystem::create_symlink("../five.mote", *this / "a/link.mote");
  CHECK(output_of("fmt a four.mote") == "a/b/TWO.MOTE\na/one.mote\nfour.mote\n");
  CHECK(read("a/one.mote") == "var x = 1\n");
  CHECK(read("a/.hidden/three.mote") + read("a/notes.txt") + read("five.mote") == "var x=1var x=1var x=1");
  CHECK(output_of("fmt --check a four.mote").empty());
}

TEST_CASE_FIXTURE(Workplace, "fmt --check shows the first place that would change, and changes nothing") {
  write("a.mote", "var x = 1\nvar y=2\n");
  CHECK(error_of("fmt --check a.mote") == "a.mote:2:6: error: the file is not formatted");
  CHECK(read("a.mote") == "var x = 1\nvar y=2\n");
}

TEST_CASE_FIXTURE(Workplace, "fmt leaves a file with a syntax error alone, shows the error, and does the others") {
  write("a/bad.mote", "var x=\nfn f() {}");
  write("a/good.mote", "var x=unknown");
  CHECK(error_of("fmt a") == "a/bad.mote:2:1: error: expected a value, found `fn`");
  CHECK(read("a/bad.mote") == "var x=\nfn f() {}");
  CHECK(read("a/good.mote") == "var x = unknown\n");
  CHECK(list("a") == std::vector<std::string>{"bad.mote", "good.mote"});
}

TEST_CASE_FIXTURE(Workplace, "fmt keeps a file the same file, whether it grows or shrinks") {
  const auto identity = [&] {
    struct stat status {};
    REQUIRE(stat((*this / "a/one.mote").c_str(), &status) == 0);
    return std::tuple(status.st_ino, status.st_uid, status.st_gid, status.st_mode, status.st_nlink);
  };
  for (const char* source : {"var x=1", "var    x   =   1\n\n\n"}) {
    const std::string file = write("a/one.mote", source);
    std::filesystem::permissions(file, std::filesystem::perms{0640});
    REQUIRE((geteuid() != 0 || chown(file.c_str(), 1234, 1234) == 0));
    const auto before = identity();
    output_of("fmt a");
    CHECK(read("a/one.mote") == "var x = 1\n");
    CHECK((identity() == before));
    CHECK(list("a") == std::vector<std::string>{"one.mote"});
  }
}

TEST_CASE_FIXTURE(Workplace, "fmt refuses a read-only file, even for root") {
  std::filesystem::permissions(write("a.mote", "var x=1"), std::filesystem::perms{0444});
  CHECK(error_of("fmt a.mote") == "a.mote: error: cannot write it: it is read-only");
  CHECK(read("a.mote") == "var x=1");
}

TEST_CASE_FIXTURE(Workplace, "fmt refuses what is not source") {
  write("empty/notes.txt", "");
  CHECK(error_of("fmt press.txt") == "press.txt: error: this is not a .mote file");
  CHECK(error_of("fmt nothing") == "nothing: error: there is no such file");
  CHECK(error_of("fmt empty") == "empty: error: there is no .mote file in this folder");
  CHECK(mentions(error_of("fmt", 2), "PATH"));
}

}  // namespace
}  // namespace mote
