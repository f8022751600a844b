// `mote add`: what it copies and notes, that it loses no edit, and what it refuses. Every repository is on disk.
#include <fmt/format.h>

#include <filesystem>
#include <map>

#include "cli/workplace.hpp"
#include "support/lines.hpp"

namespace mote {
namespace {

namespace fs = std::filesystem;

struct Lender : Workplace {
  Lender() {
    write("springs/springs.mote", "import \"parts/force.mote\"\nfn pull() -> int { return FORCE }\n");
    write("springs/parts/force.mote", "const FORCE = 1\n");
    write("springs/LICENSE", "Use it freely.\n");
  }

  // Runs a script in the library's folder, and gives its first line.
  std::string shell(const std::string& script) const {  // NOLINT(modernize-use-nodiscard)
    Invocation call = invocation("");
    call.arguments = {"sh", "-ec", "cd springs; " + script};
    call.environment.insert(call.environment.end(), {"GIT_AUTHOR_NAME=test", "GIT_COMMITTER_NAME=test", "EMAIL=test@"});
    const Outcome outcome = run_process(call);
    INFO(outcome.errors);
    REQUIRE(outcome.status == 0);
    return outcome.output.substr(0, outcome.output.find('\n'));
  }

  std::string commit() const {  // NOLINT(modernize-use-nodiscard)
    return shell("git init -q; git add -A; git commit -qm change; git rev-parse HEAD");
  }

  [[nodiscard]] std::map<std::string, std::string> cart_files() const {
    std::map<std::string, std::string> files;
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(*this / "game")) {
      const std::string name = entry.path().lexically_relative(path());
      files[name] = entry.is_regular_file() ? read(name) : "";
    }
    return files;
  }

  // The messages of an attempt that must fail and leave the cart as it was.
  [[nodiscard]] std::string refusal_of(const std::string& words) const {
    const auto before = cart_files();
    const Outcome outcome = run("add --cart game " + words);
    CAPTURE(words);
    CHECK(outcome.status == 1);
    CHECK(cart_files() == before);
    return outcome.errors;
  }

  std::string url = "file://" + *this / "springs";
  std::string note = "game/libraries/springs.origin.txt";
};

TEST_CASE_FIXTURE(Lender, "a library's folder is copied with its licence, and the printed import works") {
  write("springs/.secret", "hidden");
  const std::string output = output_of("add springs --cart game");
  CHECK(output.starts_with("Added libraries/springs from ../springs."));
  CHECK(list("game/libraries/springs") == Lines{"LICENSE", "parts", "springs.mote"});
  CHECK(mentions(read(note), "\naddress ../springs\nfile "));
  write("game/main.mote", output.substr(output.find("import")) + "fn init() { print(\"{pull()}\") }\n");
  fs::remove_all(*this / "springs");
  CHECK(output_of("game --headless --frames 1") == "1\n");
}

TEST_CASE_FIXTURE(Lender, "a lone file is added with the licence beside it, or with a note that there is none") {
  CHECK(output_of("add springs/springs.mote --cart game --as coil").ends_with("\"libraries/coil/springs.mote\"\n"));
  CHECK(list("game/libraries/coil") == Lines{"LICENSE", "springs.mote"});
  CHECK(mentions(run("add springs/parts/force.mote --cart game").errors, "no licence file"));
  CHECK(has("game/libraries/force/force.mote"));
}

TEST_CASE_FIXTURE(Lender, "a repository is added at its last commit or at a tag, and the commit is noted") {
  const std::string first = commit();
  shell("git tag -a v1 -m first");
  write("springs/parts/force.mote", "const FORCE = 2\n");
  const std::string second = commit();
  write("springs/parts/force.mote", "const FORCE = 3\n");
  output_of("add --cart game " + url);
  CHECK(mentions(read(note), fmt::format("address {}\ncommit {}\n", url, second)));
  CHECK(read("game/libraries/springs/parts/force.mote") == "const FORCE = 2\n");
  CHECK(output_of("add --cart game " + url).starts_with("Nothing is new"));
  CHECK(output_of("add --cart game --ref v1 " + url).starts_with("Updated"));
  CHECK(mentions(read(note), "commit " + first));
  CHECK(read("game/libraries/springs/parts/force.mote") == "const FORCE = 1\n");
  CHECK(mentions(refusal_of("--ref v9 " + url), "git cannot fetch it"));
}

TEST_CASE_FIXTURE(Lender, "a working folder is noted with its commit only while it has no other changes") {
  const std::string last = commit();
  output_of("add springs --cart game");
  CHECK(mentions(read(note), "commit " + last));
  write("springs/parts/force.mote", "const FORCE = 3\n");
  output_of("add springs --cart game");
  CHECK(!mentions(read(note), "commit"));
  CHECK(read("game/libraries/springs/parts/force.mote") == "const FORCE = 3\n");
}

TEST_CASE_FIXTURE(Lender, "an update replaces and removes only files that the author has not edited") {
  write("springs/old/gone.mote", "");
  write("springs/dropped.mote", "");
  output_of("add springs --cart game");
  for (const std::string name : {"springs.mote", "dropped.mote", "mine.mote"}) {
    write("game/libraries/springs/" + name, "// Mine.\n");
  }
  shell("rm -r old dropped.mote; echo 'const FORCE = 2' >parts/force.mote");
  const Outcome outcome = run("add springs --cart game");
  CHECK(outcome.status == 0);
  CHECK(mentions(outcome.errors, "libraries/springs/springs.mote has changes of yours"));
  CHECK(list("game/libraries/springs") == Lines{"LICENSE", "dropped.mote", "mine.mote", "parts", "springs.mote"});
  CHECK(read("game/libraries/springs/springs.mote") == "// Mine.\n");
  CHECK(read("game/libraries/springs/parts/force.mote") == "const FORCE = 2\n");

  shell("echo 'const FORCE = 3' >parts/force.mote; echo '// New.' >>springs.mote; echo '// New.' >mine.mote");
  const std::string conflicts = refusal_of("springs");
  CHECK(mentions(conflicts, "game/libraries/springs/springs.mote: error: this file has changes of yours"));
  CHECK(mentions(conflicts, "game/libraries/springs/mine.mote: error"));
  shell("rm mine.mote ../game/libraries/springs/springs.mote");
  output_of("add springs --cart game");
  CHECK(read("game/libraries/springs/springs.mote") == read("springs/springs.mote"));
}

TEST_CASE_FIXTURE(Lender, "a library takes the place of no other, and of no file that has lost its note") {
  output_of("add springs --cart game");
  write("other/springs/springs.mote", "");
  CHECK(mentions(refusal_of("other/springs"), "this library came from `../springs`"));
  fs::remove(*this / note);
  CHECK(mentions(refusal_of("other/springs"), "changes of yours"));
}

TEST_CASE_FIXTURE(Lender, "when one of a library's files cannot be written, the cart stays as it was") {
  output_of("add springs --cart game");
  write("springs/a.mote", "");
  write("springs/large.mote", std::string(9000, '\n'));
  const auto before = cart_files();
  const Outcome outcome = run_process(
      {{"sh", "-c", R"(trap '' XFSZ; ulimit -f 4; exec "$0" add springs --cart game)", MOTE_PROGRAM}, path()});
  CHECK(outcome.errors.starts_with("game/libraries/springs/large.mote: error: cannot write it"));
  CHECK(cart_files() == before);

  // A tree that has `b` as a file and as a folder fails only once the first files are in place.
  commit();
  shell(R"(blob=$(git hash-object -w LICENSE); inner=$(printf '100644 blob %s\tc.mote\n' $blob | git mktree)
           tree=$(printf '100644 blob %s\ta.mote\n100644 blob %s\tb\n040000 tree %s\tb\n' $blob $blob $inner | git mktree)
           git update-ref HEAD $(git commit-tree -m twice $tree))");
  CHECK(mentions(refusal_of("--as twice " + url), "game/libraries/twice/b/c.mote: error: cannot write it"));
}

TEST_CASE_FIXTURE(Lender, "links are refused, in a library and on the way to its copy") {
  fs::create_directory(*this / "elsewhere");
  fs::create_symlink("../elsewhere", *this / "game/libraries");
  CHECK(mentions(refusal_of("springs"), "game/libraries: error: this is a link"));
  CHECK(list("elsewhere").empty());
  fs::remove(*this / "game/libraries");
  fs::create_symlink("../press.txt", *this / "springs/link.mote");
  CHECK(mentions(refusal_of("springs"), "`link.mote` is a link"));
  commit();
  CHECK(mentions(refusal_of(url), "`link.mote` is a link"));
}

TEST_CASE_FIXTURE(Lender, "a path with `..` is refused, in a repository, a note or a name") {
  CHECK(mentions(refusal_of("springs --as ../up"), "cannot be the name of a library"));
  write(note, "address ../springs\nfile 0 ../../main.mote\n");
  CHECK(mentions(refusal_of("springs"), "springs.origin.txt:2:1: error"));
  commit();
  shell(R"(tree=$(printf '040000 tree %s\t..\n' $(git rev-parse HEAD:parts) | git mktree)
           git update-ref HEAD $(git commit-tree -m up $tree))");
  CHECK(mentions(refusal_of(url), "`..` cannot be the path of a library's file"));
}

TEST_CASE_FIXTURE(Lender, "a library with too many files or bytes is refused") {
  // Twelve levels of ten folders each, which take only twelve objects to store.
  commit();
  shell(R"(tree=$(git rev-parse HEAD:parts)
           for level in $(seq 12); do tree=$(seq 10 | sed "s/^/040000 tree $tree\t/" | git mktree); done
           git update-ref HEAD $(git commit-tree -m wide $tree))");
  CHECK(mentions(refusal_of(url), "at most 1000 files and folders"));
  shell("truncate -s 17M large");
  CHECK(mentions(refusal_of("springs"), "at most 16 MiB"));
  shell("rm large; seq 1000 | xargs touch");
  CHECK(mentions(refusal_of("springs"), "at most 1000 files and folders"));
}

TEST_CASE_FIXTURE(Lender, "an address that is an option or names a command is refused before git runs") {
  CHECK(mentions(refusal_of("-- --upload-pack=true"), "cannot start with `-`"));
  CHECK(mentions(refusal_of("ssh://-V/springs"), "cannot start with `-`"));
  CHECK(mentions(refusal_of("ext::true"), "transport `ext` is refused"));
  CHECK(mentions(refusal_of("fd::7"), "transport `fd` is refused"));
  CHECK(mentions(refusal_of("helper://springs"), "transport `helper` is refused"));
  CHECK(mentions(refusal_of("--ref=-x " + url), "not the name of a branch"));
}

TEST_CASE_FIXTURE(Lender, "a password in an address is neither noted nor shown") {
  commit();
  // Git turns this address into the path of the test's folder, so nothing connects anywhere.
  const std::string start = "https://ada:hunter2@127.0.0.1:1/";
  write(".gitconfig", fmt::format("[url \"file://{}/\"]\ninsteadOf = {}\n", path(), start));
  CHECK(!mentions(output_of("add --cart game " + start + "springs"), "hunter2"));
  CHECK(mentions(read(note), "address https://127.0.0.1:1/springs\n"));
  CHECK(refusal_of(start + "missing").starts_with("https://127.0.0.1:1/missing: error: git cannot fetch it"));

  for (const auto& [given, noted] : std::map<std::string, std::string>{
           {"https://127.0.0.1:1/@ada/springs?key=2", "https://127.0.0.1:1/@ada/springs"},
           {"https://token@127.0.0.1:1/@ada/springs", "https://127.0.0.1:1/@ada/springs"},
           {"https://ada:hun/t@er@127.0.0.1:1/springs", "https://127.0.0.1:1/springs"},
           {"ssh://ada:hunter2@127.0.0.1:1/springs", "ssh://ada@127.0.0.1:1/springs"}}) {
    write(".gitconfig", fmt::format("[url \"{}\"]\ninsteadOf = {}\n", url, given));
    fs::remove(*this / note);
    output_of("add --cart game " + given);
    CHECK(mentions(read(note), "address " + noted + "\n"));
  }
}

TEST_CASE_FIXTURE(Lender, "what is no library, or has no cart to go to, is refused with the cause") {
  write("empty/README", "");
  CHECK(mentions(refusal_of("empty"), "there is no .mote file in it"));
  CHECK(mentions(refusal_of("press.txt"), "not a .mote file, a folder or a git repository"));
  CHECK(mentions(refusal_of("nowhere"), "there is no such file or folder"));
  CHECK(mentions(refusal_of("game"), "a part of the cart already"));
  CHECK(mentions(error_of("add springs"), "not a cart's folder"));
  Invocation without_git = invocation("add --cart game " + url);
  without_git.environment.push_back("PATH=" + path());
  CHECK(mentions(run_process(without_git).errors, "needs the program `git`"));
}

}  // namespace
}  // namespace mote
