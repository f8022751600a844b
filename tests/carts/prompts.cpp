// The bundled carts show prompts, since the keys differ from one player to the next.
#include <doctest/doctest.h>

#include <filesystem>
#include <regex>

#include "lang/syntax/lexer.hpp"
#include "platform/files.hpp"

namespace mote {
namespace {

// A lone A is a word, so it counts only after a verb. "Ctrl+C" is the console's own shortcut.
bool names_key(const std::string& text) {
  static const std::regex key(R"(\b(Enter|Tab|[Aa]rrows|Shift)\b|(^|[\s(])[BCVXYZ]($|[\s:)])|(Press|Hold|Tap) A\b)");
  return std::regex_search(text, key);
}

TEST_CASE("no string of a bundled cart names a key") {
  for (const char* text : {"Z fire", "X", "Retry (V)", "Tab: play", "Press A", "The arrows steer"}) {
    REQUIRE(names_key(text));
  }
  size_t strings = 0;
  for (const std::filesystem::path& path : std::filesystem::recursive_directory_iterator(MOTE_SOURCE_DIR "/cart")) {
    if ((path.extension() != ".mote" && path.extension() != ".asm") || path.parent_path().filename() == "tests") {
      continue;
    }
    lang::Sources sources;
    const uint32_t file = sources.add(path, as_text(read_file(path, SIZE_MAX)));
    for (const std::string& text : lang::tokenize(sources, sources.whole(file)).strings) {
      CHECK_MESSAGE(!names_key(text), path.string(), ": ", text);
      ++strings;
    }
  }
  CHECK(strings > 1000);
}

}  // namespace
}  // namespace mote
