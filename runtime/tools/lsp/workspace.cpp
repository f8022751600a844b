#include "tools/lsp/workspace.hpp"

#include <fmt/format.h>

#include <filesystem>

#include "formats/carts/cart_assets.hpp"
#include "lang/syntax/literals.hpp"
#include "platform/disk_folder.hpp"
#include "platform/files.hpp"
#include "tools/loading/cart_sources.hpp"

namespace mote::lsp {
namespace {

constexpr std::string_view console_file = "console.mote";
// Stands in for the main file, and imports one that the cart does not. That one's `draw` is then not taken for a hook.
constexpr std::string_view stand_in_file = "<editor>";

bool is_same_error(const Diagnostic& a, const Diagnostic& b) {
  return a.line == b.line && a.column == b.column && a.message == b.message;
}

// It passes over what is hidden, and links. It gives up part of the way through a huge folder, such as a home.
void add_sources_under(const std::string& folder, std::set<std::string>& paths) {
  namespace fs = std::filesystem;
  constexpr size_t max_entries = 100'000;
  std::error_code error;
  fs::recursive_directory_iterator entry(folder, fs::directory_options::skip_permission_denied, error);
  for (size_t count = 0; !error && entry != end(entry) && count < max_entries; entry.increment(error), ++count) {
    if (entry->path().filename().native().starts_with('.')) {
      entry.disable_recursion_pending();
    } else if (has_extension(entry->path(), ".mote") && is_regular_file(entry->symlink_status(error))) {
      paths.insert(entry->path());
    }
  }
}

}  // namespace

void Workspace::add_folder(const std::string& path) {
  if (is_on_disk(path)) {
    folders_.insert(path);
  }
}

void Workspace::open(const std::string& path, std::string text) {
  documents_[path] = std::move(text);
  outdate_results_with(path);
}

void Workspace::close(const std::string& path) {
  documents_.erase(path);
  outdate_results_with(path);
}

void Workspace::outdate_results_with(const std::string& path) {
  for (auto& [main_path, cart] : carts_) {
    for (auto& [start, result] : cart.results) {
      result.is_outdated = result.is_outdated || path.starts_with(cart.root);
    }
  }
}

bool Workspace::serves(const std::string& path) const {
  std::error_code ignored;
  const bool is_source = documents_.contains(path) || (is_on_disk(path) && has_extension(path, ".mote") &&
                                                       std::filesystem::is_regular_file(path, ignored));
  return is_source && !(path.starts_with(cache_folder_ + "/") && path.ends_with(console_file));
}

std::string Workspace::text_of(const std::string& path) const {
  if (documents_.contains(path)) {
    return documents_.at(path);
  }
  return std::string(without_byte_order_mark(as_text(read_file(path, max_source_size))));
}

std::string Workspace::source_of(const std::string& path) const {
  const std::string text = text_of(path);
  lang::Sources sources;
  // An editor that sends the byte-order mark counts it as a character.
  return (text.starts_with(lang::byte_order_mark) ? " " : "") + std::string(sources.text(sources.add(path, text)));
}

// The nearest folder with a main file.
std::optional<std::string> Workspace::root_above(const std::string& path) const {
  for (std::string folder = path; is_on_disk(folder); folder.pop_back()) {
    folder.resize(folder.rfind('/') + 1);
    const std::string main_path = folder + std::string(main_source);
    if (documents_.contains(main_path) || file_kind(main_path) == FileKind::file) {
      return folder;
    }
  }
  return std::nullopt;
}

std::set<std::string> Workspace::all_sources() const {
  std::set<std::string> folders = folders_;
  std::set<std::string> paths;
  for (const auto& [path, text] : documents_) {
    if (const std::optional<std::string> root = root_above(path)) {
      folders.insert(*root);
    }
    paths.insert(path);
  }
  for (const std::string& folder : folders) {
    add_sources_under(folder, paths);
  }
  std::erase_if(paths, [&](const std::string& path) { return !serves(path); });
  return paths;
}

std::set<std::string> Workspace::sources_beside(const std::string& path) const {
  const std::optional<std::string> root = root_above(path);
  std::set<std::string> paths{path};
  if (root) {
    add_sources_under(*root, paths);
    for (const auto& [open, text] : documents_) {
      paths.insert(open);
    }
    std::erase_if(paths, [&](const std::string& other) { return root_above(other) != root; });
  }
  return paths;
}

Workspace::Cart& Workspace::cart_of(const std::string& path) {
  if (const std::optional<std::string> root = root_above(path)) {
    Cart& cart =
        carts_.try_emplace(*root + std::string(main_source), Cart{*root, std::string(main_source)}).first->second;
    refresh_assets(cart);
    return cart;
  }
  const std::string folder = is_on_disk(path) ? path.substr(0, path.rfind('/') + 1) : "";
  return carts_.try_emplace(path, Cart{folder, path.substr(folder.size()), AssetNames{}}).first->second;
}

// After an error there is no telling which files matter, so it tries again each time.
void Workspace::refresh_assets(Cart& cart) {
  if (cart.names && cart.asset_errors.empty() && cart.asset_inputs == cart.asset_inputs.afresh()) {
    return;
  }
  try {
    CartAssets assets = load_assets(folder_on_disk(cart.root));
    cart = {cart.root, cart.main_file, std::move(assets.names), assets.files};
    assets.files.push_back(cart.root + "cart.toml");  // which may yet be made
    for (const std::string& file : assets.files) {
      cart.asset_inputs.add(file);
    }
  } catch (Refusal& refusal) {
    cart.asset_errors = std::move(refusal.diagnostics);
  }
}

std::optional<std::string> Workspace::read(const Cart& cart, const std::string& name) const {
  if (documents_.contains(cart.root + name)) {
    return source_of(cart.root + name);
  }
  if (cart.root.empty() && !name.starts_with(library_prefix)) {
    return std::nullopt;
  }
  std::optional<CartSource> source = find_source(folder_on_disk(cart.root), name);
  return source ? std::optional(std::move(source->text)) : std::nullopt;
}

std::shared_ptr<Analysis> Workspace::analyse_afresh(const Cart& cart, const std::string& start, const Drafts& drafts,
                                                    FileVersions& inputs) const {
  const auto read_input = [&](const std::string& name) -> std::optional<std::string> {
    if (name == stand_in_file) {
      return "test import " + lang::quote_string(start);
    }
    inputs.add(cart.root + name);
    return drafts.contains(name) ? drafts.at(name) : read(cart, name);
  };
  return std::make_shared<Analysis>(CompileRequest{start == cart.main_file ? start : std::string(stand_in_file),
                                                   read_input, cart.names.value_or(AssetNames{}), true});
}

std::shared_ptr<Analysis> Workspace::analyse(Cart& cart, const std::string& start) {
  Result& result = cart.results[start];
  if (result.analysis == nullptr || result.is_outdated || result.inputs != result.inputs.afresh()) {
    result = {};
    result.analysis = analyse_afresh(cart, start, {}, result.inputs);
  }
  return result.analysis;
}

// The cart's; then, for a file that the cart does not import, the file's own.
std::vector<std::shared_ptr<Analysis>> Workspace::analyses_for(Cart& cart, const std::string& path) {
  const std::string name = path.substr(cart.root.size());
  std::vector analyses{analyse(cart, cart.main_file)};
  if (analyses[0]->find_module(name) == nullptr) {
    analyses.push_back(analyse(cart, name));
  }
  return analyses;
}

View Workspace::cart_view(const std::string& path) {
  Cart& cart = cart_of(path);
  const std::shared_ptr<Analysis> analysis = analyses_for(cart, path).back();
  return {analysis, analysis->find_module(path.substr(cart.root.size())), cart.root, cart.asset_files};
}

View Workspace::draft_view(const std::string& path, const Drafts& drafts) {
  Cart& cart = cart_of(path);
  const std::string name = path.substr(cart.root.size());
  FileVersions inputs;
  const std::shared_ptr<Analysis> analysis =
      analyse_afresh(cart, analyses_for(cart, path).size() == 1 ? cart.main_file : name, drafts, inputs);
  return {analysis, analysis->find_module(name), cart.root, cart.asset_files};
}

View Workspace::file_view(const std::string& path) {
  return partial_view(path, source_of(path), {Analysis::main_file, 0, UINT32_MAX}, true);
}

View Workspace::truncated_view(const std::string& path, const Truncation& truncation) {
  return partial_view(path, truncation.text, truncation.cursor, false);
}

// The file is the main one here, so only what it imports is read.
View Workspace::partial_view(const std::string& path, const std::string& text, lang::Span cursor, bool with_tests) {
  const Cart& cart = cart_of(path);
  const std::string start = path.substr(cart.root.size());
  const auto read_input = [&](const std::string& name) { return name == start ? text : read(cart, name); };
  const auto analysis = std::make_shared<Analysis>(
      CompileRequest{start, read_input, cart.names.value_or(AssetNames{}), with_tests}, cursor);
  return {analysis, analysis->find_module(Analysis::main_file), cart.root, cart.asset_files};
}

std::map<std::string, std::vector<Diagnostic>> Workspace::diagnostics() {
  std::map<std::string, std::vector<Diagnostic>> by_path;
  std::set<const Analysis*> in_use;
  for (const auto& entry : documents_) {
    const std::string& path = entry.first;
    if (!serves(path)) {
      continue;
    }
    Cart& cart = cart_of(path);
    const auto add = [&](const Diagnostic& error) {
      // What has no file that the editor could open is shown in this one.
      const bool is_inside =
          error.file.empty() || error.file.starts_with('<') || error.file.starts_with(library_prefix);
      const Diagnostic shown = is_inside ? Diagnostic{.message = error.message, .hint = error.hint} : error;
      auto& errors = by_path[is_inside ? path : is_on_disk(error.file) ? error.file : cart.root + error.file];
      if (std::none_of(errors.begin(), errors.end(),
                       [&](const Diagnostic& old) { return is_same_error(old, shown); })) {
        errors.push_back(shown);
      }
    };
    std::for_each(cart.asset_errors.begin(), cart.asset_errors.end(), add);
    for (const auto& analysis : analyses_for(cart, path)) {
      // Without the assets' names, each use of one would be an error too.
      if (in_use.insert(analysis.get()).second && cart.names) {
        std::for_each(analysis->diagnostics().begin(), analysis->diagnostics().end(), add);
        for (const Diagnostic& warning : analysis->warnings()) {
          add(warning);
        }
      }
    }
  }
  forget_all_but(in_use);
  return by_path;
}

void Workspace::forget_all_but(const std::set<const Analysis*>& in_use) {
  for (auto& [main_path, cart] : carts_) {
    std::erase_if(cart.results, [&](const auto& entry) { return !in_use.contains(entry.second.analysis.get()); });
  }
  std::erase_if(carts_, [](const auto& entry) { return entry.second.results.empty(); });
}

// Each text has a folder of its own, so a copy never changes under an editor that has it open.
std::string Workspace::copy_out(std::string_view name, std::string_view text) const {
  namespace fs = std::filesystem;
  std::string path = fmt::format("{}/{:016x}/{}", cache_folder_, std::hash<std::string_view>()(text), name);
  if (file_kind(path) == FileKind::missing) {
    std::error_code ignored;  // writing the file gives the cause
    fs::create_directories(fs::path(path).parent_path(), ignored);
    write_file(path, as_bytes(text));
    fs::permissions(path, fs::perms::owner_read, ignored);
  }
  return path;
}

Location Workspace::locate(const View& view, lang::Span span) const {
  const lang::Sources& sources = view.analysis->sources();
  const std::string& name = sources.path(span.file);
  const std::string_view text = sources.text(span.file);
  return {span.file == Analysis::prelude_file ? copy_out(console_file, text)
          : name.starts_with(library_prefix)  ? copy_out(name.substr(library_prefix.size()), text)
                                              : view.root + name,
          range_of(sources, span)};
}

}  // namespace mote::lsp
