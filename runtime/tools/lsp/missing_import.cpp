#include "tools/lsp/missing_import.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "lang/syntax/literals.hpp"
#include "platform/disk_folder.hpp"
#include "tools/loading/cart_sources.hpp"
#include "tools/lsp/outline.hpp"

namespace mote::lsp {

std::vector<std::string> imports_with(const Workspace& workspace, const std::string& path, std::string_view name,
                                      bool may_be_prefix) {
  namespace fs = std::filesystem;
  const auto gives_it = [&](const fs::path& file, const std::string& text) {
    const auto is_it = [&](const OutlineEntry& entry) { return entry.is_exported && entry.name == name; };
    const auto entries = text.find(name) != std::string::npos ? outline(file, text) : std::vector<OutlineEntry>();
    return (may_be_prefix && file.stem() == name) || std::any_of(entries.begin(), entries.end(), is_it);
  };
  std::vector<std::string> lines;
  for (const std::string& other : workspace.sources_beside(path)) {
    if (other != path && gives_it(other, workspace.text_of(other))) {
      const std::string way = fs::path(other).lexically_relative(fs::path(path).parent_path());
      lines.push_back("import " + lang::quote_string(way));
    }
  }
  for (const std::string_view library : library_names()) {
    const auto source = find_source(folder_on_disk(""), fmt::format("{}{}.mote", library_prefix, library));
    if (source && gives_it(library, source->text)) {
      lines.push_back(fmt::format("import {}", library));
    }
  }
  return lines;
}

// The library's imports come first, and then those of files. Each group is in the order of the alphabet.
Splice add_import(const lang::Sources& sources, const lang::Module& module, const std::string& line) {
  const std::string_view text = sources.text(module.file);
  const auto order = [](std::string_view import) { return std::pair(import.find('"') != std::string::npos, import); };
  std::optional<Splice> place;
  for (const lang::Declaration& import : module.tree.declarations) {
    if (import.kind != lang::Declaration::Kind::import || import.for_tests) {
      continue;
    }
    if (order(sources.text(import.extent)) < order(line)) {
      const auto line_end = static_cast<uint32_t>(std::min(text.find('\n', import.extent.end), text.size()));
      place = {line_end, line_end, "\n" + line};
    } else if (!place) {
      place = {import.extent.start, import.extent.start, line + "\n"};
    }
  }
  // A comment with no blank line below it belongs to the first declaration.
  size_t below = 0;
  while (text.substr(below).starts_with("//") && text.find('\n', below) != std::string_view::npos) {
    below = text.find('\n', below) + 1;
  }
  const auto top = static_cast<uint32_t>(text.substr(below).starts_with('\n') ? below + 1 : 0);
  return place.value_or(Splice{top, top, line + "\n\n"});
}

}  // namespace mote::lsp
