// The documents that an editor has open, and the carts that they belong to. A cart is analysed when it is asked for,
// and again only once one of its files has changed, in the editor or on disk.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "platform/file_versions.hpp"
#include "tools/lsp/analysis.hpp"
#include "tools/lsp/places.hpp"
#include "tools/lsp/truncation.hpp"

namespace mote::lsp {

// An analysis, and the file in it that was asked for.
struct View {
  std::shared_ptr<Analysis> analysis;
  const lang::Module* module = nullptr;  // null when a file was refused outright
  std::string root;                      // the cart's folder, with its last `/`
  std::vector<std::string> asset_files;
};

// Texts that stand in for files, by their names in the cart.
using Drafts = std::map<std::string, std::string>;

class Workspace {
 public:
  // The library and the console's declarations are inside the program, so an editor is shown copies in `cache_folder`.
  explicit Workspace(std::string cache_folder) : cache_folder_(std::move(cache_folder)) {}

  // A folder that the editor has open.
  void add_folder(const std::string& path);
  void open(const std::string& path, std::string text);
  void close(const std::string& path);
  [[nodiscard]] bool is_open(const std::string& path) const { return documents_.contains(path); }
  // Whether it is source that can be compiled, open or on disk.
  [[nodiscard]] bool serves(const std::string& path) const;
  // As an editor has it, or would have. Throws a Refusal.
  [[nodiscard]] std::string text_of(const std::string& path) const;
  // That text with `\n` for line ends, in which a position means the same as in the editor.
  [[nodiscard]] std::string source_of(const std::string& path) const;

  // The source files in the editor's folders and in the carts of its documents, and those documents.
  [[nodiscard]] std::set<std::string> all_sources() const;
  // Those of the document's own cart, whether or not anything imports them.
  [[nodiscard]] std::set<std::string> sources_beside(const std::string& path) const;

  // These check all of the cart, only the document, and only the declaration that was cut. The first is kept for next
  // time; the others take half as long.
  View cart_view(const std::string& path);
  View file_view(const std::string& path);
  View truncated_view(const std::string& path, const Truncation& truncation);
  // What `cart_view` would give after some edits.
  View draft_view(const std::string& path, const Drafts& drafts);
  // The errors of every cart that has an open document, by path.
  std::map<std::string, std::vector<Diagnostic>> diagnostics();

  // Where the editor can open that place.
  [[nodiscard]] Location locate(const View& view, lang::Span span) const;

 private:
  struct Result {
    std::shared_ptr<Analysis> analysis;
    FileVersions inputs;
    bool is_outdated = false;  // by an edit. Freeing it at once would hold up the answer that follows
  };

  struct Cart {
    std::string root;
    std::string main_file;
    std::optional<AssetNames> names;  // the last that could be loaded
    std::vector<std::string> asset_files;
    std::vector<Diagnostic> asset_errors;
    FileVersions asset_inputs;
    std::map<std::string, Result> results;  // by the file that each starts from
  };

  void outdate_results_with(const std::string& path);
  [[nodiscard]] std::optional<std::string> root_above(const std::string& path) const;
  Cart& cart_of(const std::string& path);
  static void refresh_assets(Cart& cart);
  [[nodiscard]] std::optional<std::string> read(const Cart& cart, const std::string& name) const;
  [[nodiscard]] std::shared_ptr<Analysis> analyse_afresh(const Cart& cart, const std::string& start,
                                                         const Drafts& drafts, FileVersions& inputs) const;
  std::shared_ptr<Analysis> analyse(Cart& cart, const std::string& start);
  std::vector<std::shared_ptr<Analysis>> analyses_for(Cart& cart, const std::string& path);
  View partial_view(const std::string& path, const std::string& text, lang::Span cursor, bool with_tests);
  void forget_all_but(const std::set<const Analysis*>& in_use);
  [[nodiscard]] std::string copy_out(std::string_view name, std::string_view text) const;

  std::string cache_folder_;
  std::set<std::string> folders_;
  std::map<std::string, std::string> documents_;  // their text, by path
  std::map<std::string, Cart> carts_;             // by the path of the main file
};

}  // namespace mote::lsp
