// The settings of a running console. They come from the player's file and go back there as they change.
#pragma once

#include <functional>

#include "core/diagnostic.hpp"
#include "player/screen/notice_board.hpp"
#include "player/storage/settings_file.hpp"

namespace mote {

class KeptSettings {
 public:
  static constexpr std::chrono::seconds retry{3};

  // Trouble with the file goes to `notices`, and once to `tell`.
  KeptSettings(SettingsFile file, NoticeBoard& notices, std::function<void(const Diagnostic&)> tell = {});
  // Has a last try at what is not stored yet.
  ~KeptSettings();
  KeptSettings(const KeptSettings&) = delete;
  KeptSettings& operator=(const KeptSettings&) = delete;

  Settings& current() { return current_; }
  // Writes a change at once, and tries again now and then while that fails.
  void store(Instant now);

 private:
  void warn(const Refusal& refusal, const std::string& notice);

  SettingsFile file_;
  NoticeBoard& notices_;
  std::function<void(const Diagnostic&)> tell_;  // empty once it has been told
  Settings current_;
  Settings stored_;  // as they were at the last read or write
  Settings tried_;
  Instant retry_at_;
};

}  // namespace mote
