// Builds a cart again whenever one of its files has been saved. A thread does the work, so that the game plays on.
#pragma once

#include <condition_variable>
#include <mutex>
#include <thread>
#include <variant>

#include "studio/cart_loader.hpp"
#include "studio/reload/file_stamps.hpp"

namespace mote {

// Loads a cart, and adds to `stamps` every file that it looks for, even when it throws a Refusal.
LoadedCart load_and_stamp(CartRequest request, Purpose purpose, FileStamps& stamps);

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

  // `stamps` are those of the build that is running.
  CartWatcher(CartRequest request, FileStamps stamps);
  ~CartWatcher();
  CartWatcher(const CartWatcher&) = delete;
  CartWatcher& operator=(const CartWatcher&) = delete;

  // What has come since the last call, in order.
  std::vector<News> take_news();

 private:
  void watch();
  void rebuild(FileStamps stamps);
  bool rest(std::chrono::milliseconds time);
  void post(News news);

  CartRequest request_;
  FileStamps built_;  // as the last attempt found them; the thread's own

  std::mutex mutex_;  // guards the next two
  std::vector<News> news_;
  bool stopping_ = false;

  std::condition_variable stop_asked_;
  std::thread thread_;
};

}  // namespace mote
