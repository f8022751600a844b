// Holds the cart that is being played, with its run, its saves and its watcher, and changes it for another.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "platform/background_save.hpp"
#include "tools/reload/cart_watcher.hpp"
#include "tools/run/run.hpp"

namespace mote {

// A cart that has been loaded, and whose map has been checked.
struct ReadyCart {
  CartRequest request;
  LoadedCart loaded;
  FileVersions versions;
  std::vector<Diagnostic> map_errors;
  std::vector<Diagnostic> refusal;  // why `loaded` is only a blank stand-in
};

// Throws a Refusal. A map with errors is let through only when it is to be watched.
ReadyCart make_ready(const CartRequest& request, bool watched);
// The same for a watched cart, but one that has files to mend is stood in for instead of refused.
ReadyCart make_ready_or_blank(const CartRequest& request);

class CartSlot {
 public:
  // It sets the options' `saves` itself; without a folder they stay in memory. Throws as Run does.
  CartSlot(ReadyCart cart, RunOptions options, std::optional<std::string> save_folder = std::nullopt);

  // Takes up the builds that the watcher has made. True if there was one.
  bool follow_edits();

  // Each starts afresh with a save of its own, once the last one is on disk. After a Refusal nothing has changed.
  void insert_cart(const std::string& cart);
  void insert_map(const std::string& map);

  // Writes what is still waiting. False if any cart's last commit could not be stored.
  bool finish_saving();

  // In the terminal.
  void tell(const std::vector<Diagnostic>& diagnostics) const;

  Run& run() { return *run_; }
  [[nodiscard]] const std::optional<std::string>& save_folder() const { return save_folder_; }
  [[nodiscard]] bool watching() const { return watching_; }
  // Whether it has only a stand-in. The run begins with the first build that works.
  [[nodiscard]] bool waiting() const { return waiting_options_.has_value(); }
  // Why the files as they are saved cannot be played, or else what is wrong with the map that is being played.
  [[nodiscard]] const std::vector<Diagnostic>& problems() const { return refusal_.empty() ? map_errors_ : refusal_; }

 private:
  void insert(std::optional<std::string> cart, std::optional<std::string> map);
  SaveStore* open_saves(const LoadedCart& cart);
  void switch_run(LoadedCart cart);
  void begin_watching(FileVersions versions, std::vector<Diagnostic> map_errors);
  void take_build(CartWatcher::Built built);
  void take_refusal(const Refusal& refusal);
  void take_map_errors(std::vector<Diagnostic> errors);

  CartRequest request_;
  bool watching_;
  std::function<void(const Diagnostic&)> tell_;
  std::optional<std::string> save_folder_;
  std::string save_name_;
  std::unique_ptr<BackgroundSave> saves_;
  bool lost_progress_ = false;
  std::optional<Run> run_;  // always there; it is made once its saves are open
  std::optional<RunOptions> waiting_options_;
  std::optional<CartWatcher> watcher_;
  std::vector<Diagnostic> refusal_;
  std::vector<Diagnostic> map_errors_;
};

}  // namespace mote
