// Builds a cart again whenever one of its files has been saved. A thread does the work, so that the game plays on.
#pragma once

#include <condition_variable>
#include <mutex>
#include <thread>
#include <variant>

#include "platform/file_versions.hpp"
#include "tools/loading/cart_loader.hpp"

namespace mote {

// Loads a cart, and adds to `versions` every file that it looks for, even when it throws a Refusal.
LoadedCart load_noting_versions(CartRequest request, Purpose purpose, FileVersions& versions);

class CartWatcher {
 public:
  struct Built {
    LoadedCart cart;
    std::vector<std::string> saved_files;
  };
  // Follows each Built, so that the check does not hold up the new picture.
  struct MapChecked {
    std::vector<Diagnostic> errors;
  };
  using News = std::variant<Built, MapChecked, Refusal>;

  // `versions` are those of the build that is running.
  CartWatcher(CartRequest request, FileVersions versions);
  ~CartWatcher();
  CartWatcher(const CartWatcher&) = delete;
  CartWatcher& operator=(const CartWatcher&) = delete;

  // What has come since the last call, in order.
  std::vector<News> take_news();

 private:
  void watch();
  void rebuild(FileVersions versions);
  bool rest(std::chrono::milliseconds time);
  void post(News news);

  CartRequest request_;
  FileVersions built_;  // as the last attempt found them; the thread's own

  std::mutex mutex_;  // guards the next two
  std::vector<News> news_;
  bool stopping_ = false;

  std::condition_variable stop_asked_;
  std::thread thread_;
};

}  // namespace mote
