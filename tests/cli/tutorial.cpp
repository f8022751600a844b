// Follows docs/tutorial.md as a reader would. Every step must run, and the last must be the bundled Breakout.
#include <filesystem>
#include <map>
#include <utility>

#include "cli/workplace.hpp"
#include "platform/files.hpp"
#include "support/declarations.hpp"

namespace mote {
namespace {

// A file's declarations, by the words that name each: `fn update`, `var speed`, or the first line of an import or test.
using Declarations = std::map<std::string, std::string>;

void add_declarations(Declarations& file, const std::string& source) {
  for (const auto& [comment, code] : split_declarations(source)) {
    const bool named_in_quotes = code.starts_with("import ") || code.starts_with("test ");
    std::string name = code.substr(0, code.find_first_of(named_in_quotes ? "\n" : "(:={"));
    file[name.erase(name.find_last_not_of(' ') + 1)] = comment + code;
  }
}

std::string joined(const Declarations& file) {
  std::string source;
  for (const auto& [name, text] : file) {
    source += text + "\n";
  }
  return source;
}

struct TutorialReader : Workplace {
  // A block of code goes into the file that a line such as "In `main.mote`:" last named. Mote adds to the file or
  // replaces declarations, and any other text replaces the file.
  void take_block(std::istream& page, const std::string& file) {
    std::string block;
    for (std::string line; std::getline(page, line) && line != "```";) {
      block += line + "\n";
    }
    if (file.ends_with(".mote")) {
      add_declarations(sources[file], block);
      block = joined(sources[file]);
    }
    write("bricks/" + file, block);
    ++blocks;
  }

  // Does "cp ../finished/A ../finished/B .".
  void take_copy(const std::string& line) const {
    std::istringstream words(line);
    for (std::string word; words >> word;) {
      if (word.starts_with("../")) {
        std::filesystem::copy(*this / word.substr(3), *this / "bricks");
      }
    }
  }

  void try_step(const std::string& heading) {
    if (std::exchange(blocks, 0) > 0) {
      INFO(heading);
      output_of("bricks --headless --replay play.txt");
      ++steps;
    }
  }

  void follow(const std::string& text) {
    std::istringstream page(text);
    std::string heading;
    std::string file;
    for (std::string line; std::getline(page, line);) {
      if (line.starts_with("## ")) {
        try_step(std::exchange(heading, line));
      } else if (line.starts_with("In `") && line.ends_with("`:")) {
        file = line.substr(4, line.size() - 6);
      } else if (line.starts_with("```")) {
        take_block(page, file);
      } else if (line.starts_with("    cp ")) {
        take_copy(line);
      }
    }
    try_step(heading);
  }

  std::map<std::string, Declarations> sources;
  int blocks = 0;  // in this step
  int steps = 0;
};

TEST_CASE_FIXTURE(TutorialReader, "each step of the tutorial runs, and the last is the bundled cart") {
  namespace fs = std::filesystem;
  write("play.txt", "5 -\n1 a\n60 left\n1 a\n300 right\n1 a\n300 -\n");
  fs::copy(MOTE_SOURCE_DIR "/cart/breakout", *this / "finished", fs::copy_options::recursive);
  follow(std::string(as_text(read_file(MOTE_SOURCE_DIR "/docs/tutorial.md", SIZE_MAX))));
  CHECK(steps >= 8);
  CHECK(run("test bricks --accept").status == 0);
  CHECK(list("bricks") == list("finished"));

  for (const fs::path& path : fs::recursive_directory_iterator(*this / "finished")) {
    const std::string name = path.lexically_relative(*this / "finished");
    CAPTURE(name);
    if (name.ends_with(".mote")) {
      Declarations finished;
      add_declarations(finished, read("finished/" + name));
      CHECK(joined(sources[name]) == joined(finished));
    } else if (name == "cart.toml") {
      const auto after_id = [](const std::string& text) { return text.substr(text.find('\n')); };
      CHECK(after_id(read("bricks/" + name)) == after_id(read("finished/" + name)));
    } else if (name.ends_with(".txt") || name.ends_with(".toml")) {
      CHECK(read("bricks/" + name) == read("finished/" + name));
    }
  }
}

}  // namespace
}  // namespace mote
