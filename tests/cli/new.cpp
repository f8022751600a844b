// `mote new`: what it makes, and that it harms nothing and leaves nothing half made.
#include <fmt/format.h>

#include <filesystem>

#include "cli/workplace.hpp"
#include "formats/carts/cart_assets.hpp"
#include "platform/disk_folder.hpp"

namespace mote {
namespace {

struct NewCarts : Workplace {
  [[nodiscard]] Cart cart_in(const std::string& folder) const {
    return load_assets(folder_on_disk(*this / folder)).cart;
  }
};

TEST_CASE_FIXTURE(NewCarts, "a new cart passes its tests, packs, and can be won") {
  CHECK(mentions(output_of("new mine"), "--watch"));
  CHECK(output_of("test mine").ends_with("\n3 passed, 0 failed\n"));
  output_of("build mine -o mine.png");
  std::filesystem::copy(MOTE_SOURCE_DIR "/tests/cli/samples/starter-win.txt", path());
  output_of("mine.png --headless --replay starter-win.txt --until win --save-dir saves");
  CHECK(list("saves") == std::vector{cart_in("mine").id + ".save"});
}

TEST_CASE_FIXTURE(NewCarts, "a cart that is made again in the same place has another id") {
  output_of("new mine");
  const std::string first = cart_in("mine").id;
  std::filesystem::remove_all(*this / "mine");
  output_of("new mine/");
  CHECK(first.starts_with("mine-"));
  CHECK(cart_in("mine").id.starts_with("mine-"));
  CHECK(cart_in("mine").id != first);
}

TEST_CASE_FIXTURE(NewCarts, "a copy of any bundled cart plays as that does, under an id of its own") {
  std::istringstream lines(output_of("list"));
  for (std::string line; std::getline(lines, line);) {
    const std::string name = line.substr(0, line.find(' '));
    const std::string copy = "copy-" + name;
    output_of(fmt::format("new {} --from {}", copy, name));
    CHECK(cart_in(copy).id.starts_with(copy + "-"));
    CHECK(output_of(copy + " --headless --frames 3 --hash") == output_of(name + " --headless --frames 3 --hash"));
  }
}

TEST_CASE_FIXTURE(NewCarts, "the folder's name is the title, unless it cannot be one") {
  for (const std::string name : {"v1.2", R"(Jo's "big" \ game)", "Füchse 狐"}) {
    Invocation making = invocation("new");
    making.arguments.push_back(name);
    CHECK(run_process(making).status == 0);
    CHECK(cart_in(name).title == name);
  }
  for (const std::string& name : {std::string(200, 'a'), std::string("not\xff-text")}) {
    output_of("new " + name);
    CHECK(cart_in(name).title == "Fireflies");
  }
}

TEST_CASE_FIXTURE(NewCarts, "a folder with only hidden files is filled where it stands") {
  write("mine/.git/HEAD", "kept");
  Invocation making = invocation("new .");
  making.folder = *this / "mine";
  CHECK(run_process(making).status == 0);
  CHECK(read("mine/.git/HEAD") == "kept");
  CHECK(cart_in("mine").title == "mine");
  CHECK(list("mine")[1] == "cart.toml");
}

TEST_CASE_FIXTURE(NewCarts, "a new cart takes the place of nothing") {
  std::filesystem::create_symlink("nowhere", *this / "link");
  const auto before = list();
  CHECK(error_of("new game") == "game: error: this folder has files in it already");
  CHECK(error_of("new press.txt") == "press.txt: error: there is a file of this name already");
  CHECK(error_of("new link") == "link: error: there is a file of this name already");
  CHECK(error_of("new far/away") == "far/away: error: cannot make it: the folder above it does not exist");
  CHECK(mentions(run("new mine --from corefal").errors, "did you mean `corefall`?"));
  CHECK(list() == before);
  CHECK(list("game") == std::vector<std::string>{"cart.toml", "main.mote"});
  CHECK(read("game/main.mote") == counter_cart);
}

TEST_CASE_FIXTURE(NewCarts, "when one of a new cart's files cannot be written, none is left") {
  std::filesystem::create_directory(*this / "empty");
  const auto before = list();
  for (const std::string folder : {"mine", "empty"}) {
    // Files may reach 2 KiB, which the first few keep within.
    const Outcome outcome =
        run_process({{"sh", "-c", R"(trap '' XFSZ; ulimit -f 4; exec "$0" new "$1")", MOTE_PROGRAM, folder}, path()});
    CHECK(outcome.status == 1);
    CHECK(outcome.errors.starts_with(folder + ": error: cannot write it: "));
  }
  CHECK(list() == before);
  CHECK(list("empty").empty());
}

}  // namespace
}  // namespace mote
