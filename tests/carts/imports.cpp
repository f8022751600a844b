// Authors copy what they see, so the imports of the bundled carts run one way.
#include <doctest/doctest.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <map>
#include <regex>
#include <set>
#include <vector>

namespace mote {
namespace {

namespace fs = std::filesystem;

// What each file or folder imports, by paths from the cart's folder.
using Imports = std::map<std::string, std::set<std::string>>;
using Cycles = std::set<std::set<std::string>>;

// A `test import` takes no names, so it does not count.
Imports read_imports(const fs::path& cart) {
  static const std::regex import_line(R"re(^import "([^"]+)")re");
  Imports imports;
  for (const fs::path& path : fs::recursive_directory_iterator(cart)) {
    if (path.extension() != ".mote") {
      continue;
    }
    const fs::path file = path.lexically_relative(cart);
    std::ifstream source(path);
    for (std::string line; std::getline(source, line);) {
      if (std::smatch found; std::regex_search(line, found, import_line)) {
        imports[file.generic_string()].insert((file.parent_path() / found.str(1)).lexically_normal().generic_string());
      }
    }
  }
  return imports;
}

// The entry that holds `file` in the deepest folder that also holds `other`. A folder's name ends with a slash.
std::string entry_of(const std::string& file, const std::string& other) {
  const size_t shared = std::ranges::mismatch(file, other).in1 - file.begin();
  const size_t slash = file.find('/', shared);
  return slash == std::string::npos ? file : file.substr(0, slash + 1);
}

// Each cycle is among the entries of one folder: a file counts by itself, and a subfolder counts as a whole.
Cycles find_cycles(const Imports& files) {
  Imports reach;
  for (const auto& [file, imported] : files) {
    for (const std::string& other : imported) {
      reach[entry_of(file, other)].insert(entry_of(other, file));
    }
  }
  for (const auto& [middle, onward] : reach) {
    for (auto& [entry, reached] : reach) {
      if (entry != middle && reached.contains(middle)) {
        reached.insert(onward.begin(), onward.end());
      }
    }
  }
  Cycles cycles;
  for (const auto& [entry, reached] : reach) {
    std::set<std::string> cycle;
    for (const auto& [other, back] : reach) {
      if (reached.contains(other) && back.contains(entry)) {
        cycle.insert(other);
      }
    }
    if (!cycle.empty()) {
      cycles.insert(cycle);
    }
  }
  return cycles;
}

bool is_a_few_files(const std::set<std::string>& cycle) {
  return cycle.size() <= 3 && std::ranges::none_of(cycle, [](const std::string& name) { return name.ends_with('/'); });
}

TEST_CASE("a cycle is found between folders, even when no file leads back to itself") {
  CHECK(find_cycles({{"main", {"room/a", "rock"}}, {"room/a", {"room/b", "rock"}}}).empty());
  CHECK(find_cycles({{"a/x", {"b/x"}}, {"b/y", {"a/y"}}}) == Cycles{{"a/", "b/"}});
  CHECK(find_cycles({{"a/boss", {"a/boss_parts/x"}}, {"a/boss_parts/y", {"a/boss"}}}) ==
        Cycles{{"a/boss", "a/boss_parts/"}});
  CHECK(find_cycles({{"x", {"y"}}, {"y", {"z"}}, {"z", {"x", "end"}}}) == Cycles{{"x", "y", "z"}});
}

TEST_CASE("in a bundled cart no folder is in a cycle of imports, and no cycle has more than three files") {
  size_t files = 0;
  for (const fs::path& cart : fs::directory_iterator(MOTE_SOURCE_DIR "/cart")) {
    const Imports imports = read_imports(cart);
    files += imports.size();
    for (const std::set<std::string>& cycle : find_cycles(imports)) {
      CHECK_MESSAGE(is_a_few_files(cycle), fmt::format("{} has the cycle {}", cart.filename().string(), cycle));
    }
  }
  CHECK(files > 100);
}

TEST_CASE("no file of Corefall is in a cycle of imports") {
  const Cycles cycles = find_cycles(read_imports(MOTE_SOURCE_DIR "/cart/corefall"));
  CHECK_MESSAGE(cycles.empty(), fmt::format("{}", cycles));
}

}  // namespace
}  // namespace mote
