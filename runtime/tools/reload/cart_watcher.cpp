#include "tools/reload/cart_watcher.hpp"

#include <algorithm>
#include <utility>

#include "tools/maps/map_check.hpp"

namespace mote {
namespace {

constexpr std::chrono::milliseconds look_period{10};
// A write has ended when the files stand still for this long, and then through the build.
constexpr std::chrono::milliseconds settling_time{20};
// An empty source file compiles, and would take its variables with it.
constexpr std::chrono::milliseconds blank_settling_time{1000};
// A file that is refused may be only half written.
constexpr std::chrono::milliseconds refusal_delay{80};

}  // namespace

LoadedCart load_noting_versions(CartRequest request, Purpose purpose, FileVersions& versions) {
  request.before_reading = [&](const std::string& path) { versions.add(path); };
  return load_cart(request, purpose);
}

CartWatcher::CartWatcher(CartRequest request, FileVersions versions)
    : request_(std::move(request)), built_(std::move(versions)), thread_([this] { watch(); }) {}

CartWatcher::~CartWatcher() {
  {
    const std::lock_guard lock(mutex_);
    stopping_ = true;
  }
  stop_asked_.notify_one();
  thread_.join();
}

std::vector<CartWatcher::News> CartWatcher::take_news() {
  const std::lock_guard lock(mutex_);
  return std::exchange(news_, {});
}

void CartWatcher::watch() {
  FileVersions seen = built_;
  auto seen_since = std::chrono::steady_clock::now();
  while (rest(look_period)) {
    const auto now = std::chrono::steady_clock::now();
    if (FileVersions versions = built_.afresh(); versions != seen) {
      seen = std::move(versions);
      seen_since = now;
    }
    const std::vector<std::string> saved = built_.changed_in(seen);
    const bool blank = std::any_of(saved.begin(), saved.end(), [&](const auto& path) { return seen.is_blank(path); });
    if (!saved.empty() && now - seen_since >= (blank ? blank_settling_time : settling_time)) {
      rebuild(seen);
    }
  }
}

// What comes of files that have changed meanwhile is dropped, and the next look tries again.
void CartWatcher::rebuild(FileVersions versions) {
  News news = Refusal{};
  try {
    news = Built{load_noting_versions(request_, Purpose::reload, versions), built_.changed_in(versions)};
  } catch (Refusal& refusal) {
    news = std::move(refusal);
    rest(refusal_delay);
  } catch (const std::exception& error) {
    news = Refusal{{{.message = error.what()}}};
  }
  if (versions.afresh() != versions) {
    return;
  }
  built_ = std::move(versions);
  post(news);
  if (const Built* built = std::get_if<Built>(&news)) {
    post(MapChecked{map_errors(built->cart)});
  }
}

// False once it is time to stop.
bool CartWatcher::rest(std::chrono::milliseconds time) {
  std::unique_lock lock(mutex_);
  return !stop_asked_.wait_for(lock, time, [&] { return stopping_; });
}

void CartWatcher::post(News news) {
  const std::lock_guard lock(mutex_);
  news_.push_back(std::move(news));
}

}  // namespace mote
