// Messages for the player, shown one after another for long enough to be read.
#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "host/pacer.hpp"

namespace mote {

class NoticeBoard {
 public:
  static constexpr std::chrono::seconds reading_time{6};

  void post(std::string notice) {
    if (std::find(notices_.begin(), notices_.end(), notice) == notices_.end()) {
      notices_.push_back(std::move(notice));
    }
  }

  // True when what shows has changed.
  bool update(Instant now) {
    if (notices_.empty() || (shown_until_ && now < *shown_until_)) {
      return false;
    }
    if (shown_until_) {
      notices_.erase(notices_.begin());
    }
    shown_until_ = notices_.empty() ? std::nullopt : std::optional(now + reading_time);
    return true;
  }

  // Empty when there is none.
  [[nodiscard]] std::string shown() const { return shown_until_ ? notices_.front() : ""; }

 private:
  std::vector<std::string> notices_;
  std::optional<Instant> shown_until_;
};

}  // namespace mote
