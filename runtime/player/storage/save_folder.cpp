#include "player/storage/save_folder.hpp"

#include <algorithm>
#include <utility>

#include "platform/user_folders.hpp"

namespace mote {
namespace {

constexpr std::chrono::seconds save_retry{1};
constexpr std::chrono::seconds failure_reminder{30};

Diagnostic reworded(const Refusal& refusal, const std::string& start) {
  const Diagnostic& cause = refusal.diagnostics.front();
  return {.file = cause.file, .message = start + cause.message};
}

}  // namespace

std::string default_save_folder() { return data_folder() + "/saves"; }

Instant WriteAllowance::spend(Instant now, size_t bytes) {
  constexpr std::chrono::seconds credit{12};
  constexpr std::chrono::seconds interval{3};
  constexpr size_t bytes_per_second = 64U << 10;
  next_ = std::max(next_, now - credit) + interval + std::chrono::seconds(bytes / bytes_per_second);
  return next_;
}

SaveFolder::SaveFolder(std::string folder, const std::string& name)
    : stored_(std::move(folder), name, [this](Diagnostic notice) { give_notice(std::move(notice)); }) {}

SaveData SaveFolder::load() {
  SaveData save;
  try {
    save = stored_.load();
    stored_.prepare(save);
  } catch (const Refusal& refusal) {
    Diagnostic warning = reworded(refusal, "progress cannot be saved: ");
    warning.hint = "--save-dir chooses another folder";
    warning.severity = Diagnostic::Severity::warning;
    give_notice(std::move(warning));
  }
  return save;
}

void SaveFolder::store(const SaveData& save) {
  if (save == latest_) {
    return;
  }
  latest_ = save;
  if (!writer_.joinable()) {
    writer_ = std::thread([this] { write_until_finished(); });
  }
  const std::lock_guard lock(mutex_);
  if (!waiting_) {
    changed_.notify_one();
  }
  waiting_ = save;
}

std::vector<Diagnostic> SaveFolder::take_notices() {
  const std::lock_guard lock(mutex_);
  return std::exchange(notices_, {});
}

bool SaveFolder::finish() {
  if (writer_.joinable()) {
    {
      const std::lock_guard lock(mutex_);
      finishing_ = true;
    }
    changed_.notify_one();
    writer_.join();
  }
  return !failure_told_at_;
}

void SaveFolder::write_until_finished() {
  WriteAllowance allowance;
  std::optional<SaveData> unwritten;  // after a failure it is tried again
  for (bool last = false; !last;) {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [&] { return waiting_ || unwritten || finishing_; });
    const bool is_new = waiting_.has_value();
    if (is_new) {
      unwritten = std::exchange(waiting_, std::nullopt);
    }
    last = finishing_;
    lock.unlock();
    if (!unwritten) {
      return;
    }
    Instant next = allowance.spend(clock_now(), to_bytes(*unwritten).size());
    if (try_to_write(*unwritten, is_new || last)) {
      unwritten.reset();
    } else {
      next = std::max(next, clock_now() + save_retry);
    }
    lock.lock();
    changed_.wait_until(lock, next, [&] { return finishing_; });
  }
}

bool SaveFolder::try_to_write(const SaveData& save, bool worth_reminding) {
  try {
    stored_.write(save);
  } catch (const Refusal& refusal) {
    if (!failure_told_at_ || (worth_reminding && clock_now() - *failure_told_at_ > failure_reminder)) {
      failure_told_at_ = clock_now();
      give_notice(reworded(refusal, "could not save: "));
    }
    return false;
  }
  if (std::exchange(failure_told_at_, std::nullopt)) {
    give_notice(as_note("saving works again, and your progress is saved"));
  }
  return true;
}

void SaveFolder::give_notice(Diagnostic notice) {
  const std::lock_guard lock(mutex_);
  notices_.push_back(std::move(notice));
}

}  // namespace mote
