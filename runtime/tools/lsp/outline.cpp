#include "tools/lsp/outline.hpp"

#include <algorithm>

#include "lang/syntax/parser.hpp"

namespace mote::lsp {
namespace {

constexpr size_t max_found_symbols = 1000;

void add_entries(std::vector<OutlineEntry>& entries, const lang::Sources& sources,
                 const lang::Declaration& declaration) {
  using Kind = lang::Declaration::Kind;
  const auto at = [&](lang::Span span) { return Location{sources.path(span.file), range_of(sources, span)}; };
  const bool is_test = declaration.kind == Kind::test;
  const std::string name =
      is_test ? "test " + std::string(sources.text(declaration.span)) : std::string(declaration.binder.name.text);
  entries.push_back({name, kind_of(declaration), "", at(declaration.extent), !is_test && !declaration.is_private});
  if (declaration.kind == Kind::record || declaration.kind == Kind::enumeration) {
    for (const lang::Binder& part : declaration.members) {
      entries.push_back({std::string(part.name.text),
                         declaration.kind == Kind::record ? NameKind::field : NameKind::member, name,
                         at(part.name.span)});
    }
  }
}

std::string in_lower_case(std::string text) {
  std::transform(text.begin(), text.end(), text.begin(), [](unsigned char letter) { return std::tolower(letter); });
  return text;
}

// Lower is closer. Nothing when the name does not match.
std::optional<int> rank_match(const std::string& name, const std::string& query) {
  size_t matched = 0;
  for (const char letter : name) {
    matched += matched < query.size() && letter == query[matched] ? 1 : 0;
  }
  if (matched < query.size()) {
    return std::nullopt;
  }
  return name == query ? 0 : name.starts_with(query) ? 1 : name.find(query) != std::string::npos ? 2 : 3;
}

}  // namespace

std::vector<OutlineEntry> outline(const std::string& path, std::string_view source) {
  lang::Sources sources;
  sources.go_on_past_max_errors();
  lang::SyntaxTree tree;
  try {
    sources.within_memory_limit([&] { lang::Parser(sources, sources.add(path, source), tree, false).parse_file(); });
  } catch (const Refusal&) {
    return {};
  }
  std::vector<OutlineEntry> entries;
  for (const lang::Declaration& declaration : tree.declarations) {
    if (declaration.kind != lang::Declaration::Kind::import) {
      add_entries(entries, sources, declaration);
    }
  }
  return entries;
}

std::vector<OutlineEntry> outline(const Workspace& workspace, const std::string& path) {
  try {
    return outline(path, workspace.source_of(path));
  } catch (const Refusal&) {
    return {};
  }
}

std::vector<OutlineEntry> find_symbols(const Workspace& workspace, const std::string& query) {
  const std::string wanted = in_lower_case(query);
  std::multimap<int, OutlineEntry> by_rank;
  for (const std::string& path : workspace.all_sources()) {
    for (OutlineEntry& entry : outline(workspace, path)) {
      if (const std::optional<int> rank = rank_match(in_lower_case(entry.name), wanted)) {
        by_rank.emplace(*rank, std::move(entry));
      }
      if (by_rank.size() > max_found_symbols) {
        by_rank.erase(std::prev(by_rank.end()));
      }
    }
  }
  std::vector<OutlineEntry> found;
  for (auto& [rank, entry] : by_rank) {
    found.push_back(std::move(entry));
  }
  return found;
}

}  // namespace mote::lsp
