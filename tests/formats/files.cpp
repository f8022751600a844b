// Whole files, the bundle, and the folder that a cart cannot leave.
#include "platform/files.hpp"

#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include <csignal>
#include <filesystem>

#include "formats/bundle.hpp"
#include "formats/carts/manifest.hpp"
#include "formats/folder.hpp"
#include "formats/refused.hpp"
#include "platform/disk_folder.hpp"
#include "support/temporary_folder.hpp"
#include "tools/loading/cart_id.hpp"

namespace mote {
namespace {

namespace fs = std::filesystem;
using Names = std::vector<std::string>;

TEST_CASE("a file with a name outside ASCII is written and read back, with nothing left beside it") {
  const TemporaryFolder folder;
  const Bytes bytes(200'000, 7);
  write_file(folder / "Zoë 地图.png", bytes);
  CHECK(read_file(folder / "Zoë 地图.png", bytes.size()) == bytes);
  CHECK(folder.list() == Names{"Zoë 地图.png"});
}

TEST_CASE("reading says why a file cannot be had") {
  TemporaryFolder folder;
  fs::create_symlink("loop", folder / "loop");
  check_refused([&] { read_file(folder / "absent", 9); }, {"absent: error", "no such file"});
  check_refused([&] { read_file(folder.path(), 9); }, {"a folder"});
  check_refused([&] { read_file(folder / "loop", 9); }, {"cannot read it"});
  check_refused([&] { read_file(folder.write("long", std::string(1025, 'x')), 1024); }, {"too big", "1 KiB"});
  check_refused([&] { read_file("/dev/zero", 1 << 20); }, {"too big", "1 MiB"});
}

TEST_CASE("writing says why a file cannot be made") {
  const TemporaryFolder folder;
  check_refused([&] { write_file(folder / "absent/out", {}); }, {"its folder does not exist"});
  check_refused([&] { write_file(folder.path(), {}); }, {"it is a folder"});
  check_refused([&] { write_file("/dev/full", as_bytes("x")); }, {"No space left"});
  CHECK(folder.list().empty());
}

TEST_CASE("the old file stands until a commit, and without one nothing is left behind") {
  TemporaryFolder folder;
  {
    OutputFile file(folder.write("out", "old"));
    file.write(Bytes(100'000));
    CHECK(folder.read("out") == "old");
  }
  CHECK(folder.read("out") == "old");
  CHECK(folder.list() == Names{"out"});
}

TEST_CASE("a write clears away what killed writers left in its folder, and leaves a living writer alone") {
  TemporaryFolder folder;
  OutputFile living(folder / "slow");
  living.write(as_bytes("whole"));
  folder.write(".mote-1.tmp", "half a file");
  folder.write(".mote-2.tmp/main.mote", "half a new cart");
  write_file(folder / "quick", {});
  living.commit();
  CHECK(folder.read("slow") == "whole");
  CHECK(folder.list() == Names{"quick", "slow"});
}

void with_room_for(rlim_t bytes, const std::function<void()>& write) {
  rlimit usual{};
  getrlimit(RLIMIT_FSIZE, &usual);
  const rlimit small{bytes, usual.rlim_max};
  const auto handler = std::signal(SIGXFSZ, SIG_IGN);
  setrlimit(RLIMIT_FSIZE, &small);
  write();
  setrlimit(RLIMIT_FSIZE, &usual);
  std::signal(SIGXFSZ, handler);
}

TEST_CASE("a write that runs out of room keeps the old file") {
  TemporaryFolder folder;
  const std::string path = folder.write("out", "old");
  with_room_for(100, [&] { check_refused([&] { write_file(path, Bytes(101)); }, {"cannot write it"}); });
  CHECK(folder.read("out") == "old");
  CHECK(folder.list() == Names{"out"});
}

TEST_CASE("a write in place that finds no room for the file to grow leaves it as it was") {
  TemporaryFolder folder;
  OutputFile file(folder.write("out", "old"));
  file.write(Bytes(101));
  file.flush();
  with_room_for(100, [&] { check_refused([&] { file.commit_in_place(); }, {"cannot write it"}); });
  CHECK(folder.read("out") == "old");
  CHECK(folder.list() == Names{"out"});
}

TEST_CASE("a write in place that is cut short leaves all the new contents beside the file, under a name of their own") {
  TemporaryFolder folder;
  folder.write("out.new", "mine");
  const std::string contents(200, 'n');
  OutputFile file(folder.write("out", std::string(300, 'o')));
  file.write(as_bytes(contents));
  file.flush();
  with_room_for(100, [&] { check_refused([&] { file.commit_in_place(); }, {"half written", "out.new-2"}); });
  write_file(folder / "later", {});
  CHECK(folder.read("out.new-2") == contents);
  CHECK(folder.read("out.new") == "mine");
}

TEST_CASE("replacing a file keeps its permissions") {
  TemporaryFolder folder;
  constexpr auto owner_only = fs::perms::owner_read | fs::perms::owner_write;
  fs::permissions(folder.write("out", "old"), owner_only);
  write_file(folder / "out", as_bytes("new"));
  CHECK(folder.read("out") == "new");
  CHECK(fs::status(folder / "out").permissions() == owner_only);
}

TEST_CASE("a read-only file is not replaced, even by root") {
  TemporaryFolder folder;
  fs::permissions(folder.write("out", "old"), fs::perms::owner_read);
  check_refused([&] { write_file(folder / "out", as_bytes("new")); }, {"it is read-only"});
  CHECK(folder.read("out") == "old");
}

TEST_CASE("writing goes through a link, even to a file that is not there yet") {
  TemporaryFolder folder;
  folder.write("deep/other", "");
  fs::create_symlink("deep/real", folder / "link");
  for (const std::string_view text : {"first", "second"}) {
    write_file(folder / "link", as_bytes(text));
    CHECK(folder.read("deep/real") == text);
    CHECK(fs::is_symlink(folder / "link"));
  }
}

TEST_CASE("writing to standard output carries on where it is, even when that is a file") {
  const TemporaryFolder folder;
  const Stream capture(std::fopen((folder / "out").c_str(), "w"));
  std::fflush(stdout);
  const int usual = dup(STDOUT_FILENO);
  dup2(fileno(capture.get()), STDOUT_FILENO);
  std::fputs("one ", stdout);
  write_file("/dev/stdout", as_bytes("two "));
  std::fputs("three", stdout);
  std::fflush(stdout);
  dup2(usual, STDOUT_FILENO);
  close(usual);
  CHECK(folder.read("out") == "one two three");
}

TEST_CASE("a pipe is written to, not replaced") {
  const TemporaryFolder folder;
  REQUIRE(mkfifo((folder / "pipe").c_str(), 0600) == 0);
  const Stream reader(std::fopen((folder / "pipe").c_str(), "r+"));
  write_file(folder / "pipe", as_bytes("x"));
  REQUIRE(fs::is_fifo(folder / "pipe"));
  CHECK(std::fgetc(reader.get()) == 'x');
}

TEST_CASE("the bundle holds the repository's files byte for byte, in order") {
  const auto files = bundled_files();
  for (const BundledFile& file : files) {
    CHECK((as_text(read_file(MOTE_SOURCE_DIR "/" + std::string(file.path), SIZE_MAX)) == file.contents));
  }
  CHECK(std::is_sorted(files.begin(), files.end(), [](const auto& a, const auto& b) { return a.path < b.path; }));
  CHECK(find_bundled("cart/corefall/legend.toml"));
  CHECK(!find_bundled("cart/corefall"));
}

TEST_CASE("a folder reads the same from disk and from the bundle, and is never left by a path") {
  const Bytes font = read_file(MOTE_SOURCE_DIR "/assets/font.png", SIZE_MAX);
  for (const Folder& folder : {Folder::in_bundle("assets"), folder_on_disk(MOTE_SOURCE_DIR "/assets/")}) {
    CHECK(folder.read("./maps/../font.png", font.size()) == font);
    CHECK(!folder.find("absent.png", 9));
    check_refused([&] { return folder.read("absent.png", 9); }, {"assets/absent.png", "no such file"});
    check_refused([&] { return folder.find("font.png", font.size() - 1); }, {"too big"});
    check_refused([&] { return folder.find("", 9); }, {"not a file's name"});
    check_refused([&] { return folder.find(std::string("font.png\0x", 10), 9); }, {"not a file's name"});
    for (const char* path : {"../cart/corefall/legend.toml", "a/../../absent", MOTE_SOURCE_DIR "/assets/font.png"}) {
      check_refused([&] { return folder.find(path, SIZE_MAX); }, {"outside the cart's folder"});
    }
  }
}

TEST_CASE("links may lead to a cart's folder and within it, but not out of it") {
  TemporaryFolder top;
  top.write("cart/art/a", "inside");
  top.write("cart2/b", "outside");
  fs::create_symlink("cart", top / "way_in");
  fs::create_symlink("art/a", top / "cart/near");
  fs::create_symlink("../cart2/b", top / "cart/far");
  fs::create_symlink("../cart2", top / "cart/far_folder");
  REQUIRE(mkfifo((top / "cart/pipe").c_str(), 0600) == 0);
  const Folder folder = folder_on_disk(top / "way_in");
  CHECK(std::string(as_text(folder.read("near", 9))) == "inside");
  check_refused([&] { return folder.find("far", 9); }, {"outside the cart's folder"});
  check_refused([&] { return folder.find("far_folder/b", 9); }, {"outside the cart's folder"});
  check_refused([&] { return folder.find("pipe", 9); }, {"not an ordinary file"});
}

TEST_CASE("an id from a path is the same however the path is spelled, and differs from place to place") {
  TemporaryFolder top;
  top.write("a/My Game.v2/main.mote", "");
  top.write("b/My Game.v2/main.mote", "");
  fs::create_symlink("a", top / "link");
  const std::string id = id_from_path(top / "a/My Game.v2");
  CHECK(id.starts_with("mygamev2-"));
  CHECK(id == id_from_path(top / "b/../link/My Game.v2/"));
  CHECK(id == id_from_path(fs::relative(top / "a/My Game.v2")));
  CHECK(id != id_from_path(top / "b/My Game.v2"));
  CHECK(name_from_path(top / "a/My Game.v2/.") == "My Game.v2");
  CHECK(name_from_path(top / "a/My Game.v2/main.mote") == "main");
  CHECK(valid_id(id_from_path(top / "地图.mote")));
  CHECK(valid_id(id_from_path(top / std::string(200, 'x'))));
}

}  // namespace
}  // namespace mote
