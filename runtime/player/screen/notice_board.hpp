// Messages for the player, shown one after another for long enough to be read.
#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "player/pacer.hpp"

namespace mote {

class NoticeBoard {
 public:
  static constexpr std::chrono::seconds reading_time{6};

  void post(std::string notice) {
    if (std::find(notices_.begin(), notices_.end(), notice) == notices_.end()) {
      notices_.push_back(std::move(notice));
    }
  }

  // The answer to something that the player has just done. It takes the place of the last such, and others wait.
  void post_at_once(std::string notice, std::chrono::seconds time) {
    if (first_time_) {
      notices_.erase(notices_.begin());
    }
    notices_.insert(notices_.begin(), std::move(notice));
    first_time_ = time;
    shown_until_.reset();
  }

  void update(Instant now) {
    if (notices_.empty() || (shown_until_ && now < *shown_until_)) {
      return;
    }
    if (shown_until_) {
      notices_.erase(notices_.begin());
      first_time_.reset();
    }
    shown_until_ = notices_.empty() ? std::nullopt : std::optional(now + first_time_.value_or(reading_time));
  }

  // Empty when there is none.
  [[nodiscard]] std::string shown() const { return shown_until_ ? notices_.front() : ""; }

 private:
  std::vector<std::string> notices_;
  std::optional<std::chrono::seconds> first_time_;  // when the first was posted at once
  std::optional<Instant> shown_until_;
};

}  // namespace mote
