#include "player/storage/kept_settings.hpp"

#include <utility>

namespace mote {

KeptSettings::KeptSettings(SettingsFile file, NoticeBoard& notices, std::function<void(const Diagnostic&)> tell)
    : file_(std::move(file)), notices_(notices), tell_(std::move(tell)) {
  try {
    current_ = stored_ = tried_ = file_.load();
  } catch (const Refusal& refusal) {
    warn(refusal, "The settings file cannot be read, so the defaults apply");
  }
}

KeptSettings::~KeptSettings() { store(retry_at_); }

void KeptSettings::store(Instant now) {
  const bool is_new = current_ != tried_;
  if (current_ == stored_ || (!is_new && now < retry_at_)) {
    return;
  }
  tried_ = current_;
  retry_at_ = now + retry;
  try {
    file_.store(current_, stored_);
    stored_ = current_;
  } catch (const Refusal& refusal) {
    if (is_new) {
      warn(refusal, "The settings cannot be saved");
    }
  }
}

void KeptSettings::warn(const Refusal& refusal, const std::string& notice) {
  notices_.post(notice);
  if (!tell_) {
    return;
  }
  Diagnostic warning = refusal.diagnostics.front();
  warning.severity = Diagnostic::Severity::warning;
  warning.hint += warning.hint.empty() ? "" : " ";
  warning.hint += "until this is mended, changes to the settings last only until you quit";
  std::exchange(tell_, nullptr)(warning);
}

}  // namespace mote
