// `mote fmt`: lays out source files in place, or says which are not laid out.
#include <algorithm>
#include <filesystem>

#include "cli/commands.hpp"
#include "formats/refusal.hpp"
#include "lang/formatter.hpp"
#include "platform/files.hpp"
#include "platform/terminal.hpp"

namespace mote {
namespace {

// Sorted. It leaves out what is hidden, and links, which may lead to someone else's files.
std::vector<std::string> sources_in(const std::string& folder) {
  std::vector<std::string> paths;
  try {
    for (auto entry = std::filesystem::recursive_directory_iterator(folder); entry != end(entry); ++entry) {
      if (entry->path().filename().string().starts_with('.')) {
        entry.disable_recursion_pending();
      } else if (is_regular_file(entry->symlink_status()) && has_extension(entry->path().native(), ".mote")) {
        paths.push_back(entry->path());
      }
    }
  } catch (const std::filesystem::filesystem_error& error) {
    refuse_file(folder, "cannot read all of it: " + error.code().message());
  }
  if (paths.empty()) {
    refuse_file(folder, "there is no .mote file in this folder");
  }
  std::sort(paths.begin(), paths.end());
  return paths;
}

void format_file(const std::string& path, bool only_check) {
  const std::string text(as_text(read_file(path, max_source_size)));
  if (!has_extension(path, ".mote")) {
    refuse_file(path, "this is not a .mote file");
  }
  const std::string formatted = format_source(path, text);
  if (formatted == text) {
    return;
  }
  if (only_check) {
    const size_t same =
        std::mismatch(text.begin(), text.end(), formatted.begin(), formatted.end()).first - text.begin();
    throw Refusal{{diagnose(path, text, same, 1, "the file is not formatted", "`mote fmt` mends it")}};
  }
  OutputFile file(path);
  file.write(as_bytes(formatted));
  file.commit_in_place();
  print_line(path);
}

}  // namespace

ExitStatus carry_out(const FmtCommand& command) {
  bool succeeded = true;
  for (const std::string& path : command.paths) {
    std::vector<std::string> files;
    succeeded &= attempt([&] { files = file_kind(path) == FileKind::folder ? sources_in(path) : std::vector{path}; });
    for (const std::string& file : files) {
      succeeded &= attempt([&] { format_file(file, command.check); });
    }
  }
  return succeeded ? ExitStatus::done : ExitStatus::failed;
}

}  // namespace mote
