// Runs every script under scripts/. A script's comments say what must happen:
//   // expect: TEXT   the next line that it prints
//   // error: TEXT    a compile error on this line that starts with TEXT; a hint follows the message after ` | `
//   // fault: TEXT    a fault on this line that starts with TEXT, after all that it prints
//   // warning: TEXT  a warning on this line that starts with TEXT; a program with such a mark may have no others
//   // frames: N      how long it runs; 1 when left out
// A line `// ---` starts a separate program. Files under a folder `parts` are only there to be imported.
#include <doctest/doctest.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <filesystem>
#include <random>
#include <sstream>

#include "core/names.hpp"
#include "lang/agreement.hpp"
#include "lang/assembly.hpp"
#include "lang/formatter.hpp"
#include "lang/layout.hpp"
#include "lang/script.hpp"
#include "support/seeds.hpp"

namespace mote::testing {
namespace {

struct Script {
  std::filesystem::path path;
  std::string source;  // padded, so that its lines keep their numbers
  Lines expected;
  Lines fault;
  Lines warnings;
  int frames = 1;

  [[nodiscard]] CompileRequest request(const std::string& text) const {
    return {.read = [text, folder = path.parent_path()](const std::string& file) -> std::optional<std::string> {
      if (file == "main.mote") {
        return text;
      }
      return exists(folder / file) ? std::optional(read_text(folder / file)) : std::nullopt;
    }};
  }
};

void add_scripts(const std::filesystem::path& path, std::vector<Script>& scripts) {
  std::istringstream lines(read_text(path));
  scripts.push_back({path});
  int number = 0;
  for (std::string line; std::getline(lines, line);) {
    if (line.starts_with("// ---")) {
      scripts.push_back({path, std::string(number, '\n')});
    }
    ++number;
    Script& script = scripts.back();
    script.source += line + "\n";
    const auto after = [&](const std::string& mark) {
      const size_t at = line.find(mark);
      return at == std::string::npos ? std::nullopt : std::optional(line.substr(at + mark.size()));
    };
    if (const auto printed = after("// expect: ")) {
      script.expected.push_back(*printed);
    } else if (const auto error = after("// error: ")) {
      script.expected.push_back(fmt::format("error {}: {}", number, *error));
    } else if (const auto fault = after("// fault: ")) {
      script.fault = {fmt::format("fault {}: {}", number, *fault)};
    } else if (const auto warning = after("// warning: ")) {
      script.warnings.push_back(fmt::format("{}: {}", number, *warning));
    } else if (const auto frames = after("// frames: ")) {
      script.frames = std::stoi(*frames);
    }
  }
}

std::vector<Script> all_scripts() {
  std::vector<Script> scripts;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(MOTE_SOURCE_DIR "/tests/lang/scripts")) {
    if (entry.path().extension() == ".mote" && entry.path().string().find("/parts/") == std::string::npos) {
      add_scripts(entry.path(), scripts);
    }
  }
  std::stable_sort(scripts.begin(), scripts.end(), [](const Script& a, const Script& b) { return a.path < b.path; });
  REQUIRE(scripts.size() > 100);
  return scripts;
}

bool compiles(const Script& script) { return script.expected.empty() || !script.expected[0].starts_with("error "); }

void check_outcome(const Script& script, Lines actual) {
  Lines expected = script.expected;
  expected.insert(expected.end(), script.fault.begin(), script.fault.end());
  INFO(script.path.filename().string(), " gave:\n", fmt::format("{}", fmt::join(actual, "\n")));
  REQUIRE_FALSE(expected.empty());
  CHECK(actual.size() == expected.size());
  for (size_t line = 0; line < std::min(actual.size(), expected.size()); ++line) {
    if (expected[line].starts_with("error ") || expected[line].starts_with("fault ")) {
      actual[line].resize(std::min(actual[line].size(), expected[line].size()));
    }
    CHECK(actual[line] == expected[line]);
  }
}

TEST_CASE("every script does what its comments say") {
  for (const Script& script : all_scripts()) {
    check_outcome(script, run_source(script.request(script.source), script.frames));
  }
}

TEST_CASE("a script that marks warnings has those and no others") {
  size_t checked = 0;
  for (const Script& script : all_scripts()) {
    if (script.warnings.empty()) {
      continue;
    }
    Lines actual;
    for (const Diagnostic& warning : compile(script.request(script.source)).warnings) {
      const size_t length = actual.size() < script.warnings.size() ? script.warnings[actual.size()].size() : SIZE_MAX;
      actual.push_back(fmt::format("{}: {} | {}", warning.line, warning.message, warning.hint).substr(0, length));
    }
    CHECK(actual == script.warnings);
    checked += actual.size();
  }
  CHECK(checked > 10);
}

TEST_CASE("every script does what its checked tree means, with the passes on and off") {
  int compared = 0;
  for (const Script& script : all_scripts()) {
    INFO(script.path.filename().string(), ", to line ", std::count(script.source.begin(), script.source.end(), '\n'));
    // Those about limits meet the machine's, which the tree does not have.
    if (compiles(script) && script.path.parent_path().filename() != "limits") {
      compared += check_agreement(script.request(script.source), script.frames) ? 1 : 0;
    }
  }
  CHECK(compared > 40);
}

TEST_CASE("a byte-order mark and Windows or old Mac line ends change no program and no error") {
  for (const Script& script : all_scripts()) {
    for (const std::string line_end : {"\r\n", "\r"}) {
      std::string saved = "\xEF\xBB\xBF";
      for (const char c : script.source) {
        saved += c == '\n' ? line_end : std::string(1, c);
      }
      if (compiles(script)) {
        CHECK(compile(script.request(saved)).program == compile(script.request(script.source)).program);
      } else {
        CHECK(run_source(script.request(saved)) == run_source(script.request(script.source)));
      }
    }
  }
}

TEST_CASE("every script's disassembly assembles to the same program") {
  for (const Script& script : all_scripts()) {
    if (compiles(script)) {
      INFO(script.path.filename().string());
      const Program program = compile(script.request(script.source)).program;
      CHECK(assemble("listing", disassemble(program)) == program);
    }
  }
}

// Says whether the text compiled.
bool formats_to_the_same_program(const Script& script, const std::string& text) {
  INFO(text);
  Program program;
  try {
    program = compile(script.request(text)).program;
  } catch (const Refusal&) {
    return false;
  }
  const std::string formatted = format_source("main.mote", text);
  CHECK(format_source("main.mote", formatted) == formatted);
  CHECK(without_places(compile(script.request(formatted)).program) == without_places(program));
  CHECK(std::count(formatted.begin(), formatted.end(), '@') == std::count(text.begin(), text.end(), '@'));
  return true;
}

TEST_CASE("formatting a script changes no bytecode and loses no comment, however the script is laid out") {
  std::mt19937 random(1);
  // Most of the rough ones break the script, so they are rare.
  const Lines gentle{"", " ", "\t", " /*@*/", "", ""};
  Lines rough(60);
  rough.insert(rough.end(), {"\n", "\n\n\n", ";", " //@\n", "\n//@\n", "/*@\n*/", "\n/*@*/"});
  uint32_t rough_ones = 0;
  for (const Script& script : all_scripts()) {
    if (compiles(script)) {
      CHECK(formats_to_the_same_program(script, script.source));
      CHECK(formats_to_the_same_program(script, with_fillers(script.source, gentle, random)));
      for (uint32_t seed = 0; seed < seed_count(10); ++seed) {
        rough_ones += formats_to_the_same_program(script, with_fillers(script.source, rough, random)) ? 1 : 0;
      }
    }
  }
  CHECK(rough_ones > 100);
}

// Names, numbers and single other characters, each with the blanks after it, and no comments.
Lines words_of(std::string_view text) {
  Lines words;
  for (size_t start = 0, end = 0; start < text.size(); start = end) {
    if (text.substr(start).starts_with("//")) {
      end = text.find('\n', start);
      continue;
    }
    for (end = start + 1; end < text.size() && continues_name(text[start]) && continues_name(text[end]);) {
      ++end;
    }
    end = text.find_first_not_of(text[start] == '\n' ? "\n " : " ", end);
    words.emplace_back(text.substr(start, end - start));
  }
  return words;
}

// Most changes put a name for a name or a line for a line, so that many get past the parser.
std::string mutated(Lines words, const Lines& others, std::mt19937& random) {
  for (uint32_t changes = 1 + random() % 2; changes > 0; --changes) {
    std::string& word = words[random() % words.size()];
    const Lines& donor = random() % 4 == 0 ? others : words;
    const size_t taken = random() % donor.size();
    switch (random() % 8) {
      case 0: word.clear(); break;
      case 1: word += donor[taken]; break;
      case 2: word += static_cast<char>(random()); break;
      case 3: {
        const auto ends_line = [](const std::string& other) { return other.starts_with('\n'); };
        const auto start = std::find_if(donor.begin() + static_cast<ptrdiff_t>(taken), donor.end() - 1, ends_line);
        const std::string line =
            fmt::format("{}", fmt::join(start, std::find_if(start + 1, donor.end(), ends_line), ""));
        std::find_if(words.begin() + (&word - words.data()), words.end() - 1, ends_line)->insert(0, line);
        break;
      }
      default:
        if (continues_name(word[0]) && continues_name(donor[taken][0])) {
          word = donor[taken] + " ";
        } else if (random() % 50 != 0) {
          ++changes;
        }
    }
  }
  return fmt::format("{}", fmt::join(words, ""));
}

// Says whether `build` gave a program.
bool verifies_or_refuses(const std::string& text, const auto& build) {
  INFO(text);
  try {
    cart_of(build());
    return true;
  } catch (const Refusal& refusal) {
    REQUIRE_FALSE(refusal.diagnostics.empty());
    CHECK(render(refusal.diagnostics[0]).find(": error: ") != std::string::npos);
    return false;
  }
}

TEST_CASE("any change to a script or its disassembly gives a program that verifies, or a refusal") {
  const std::vector<Script> scripts = all_scripts();
  const uint32_t seeds = seed_count(2000);
  uint32_t compiled = 0;
  for (uint32_t seed = 0; seed < seeds; ++seed) {
    std::mt19937 random(seed);
    const Script& script = scripts[random() % scripts.size()];
    const Lines others = words_of(scripts[random() % scripts.size()].source);
    const std::string source = mutated(words_of(script.source), others, random);
    Program program;
    if (verifies_or_refuses(source, [&] { return program = compile(script.request(source)).program; })) {
      ++compiled;
      const std::string listing = mutated(words_of(disassemble(program)), others, random);
      verifies_or_refuses(listing, [&] { return assemble("listing", listing); });
    }
  }
  CHECK(compiled > seeds / 20);
}

}  // namespace
}  // namespace mote::testing
