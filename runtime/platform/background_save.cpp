#include "platform/background_save.hpp"

#include <algorithm>
#include <utility>

namespace mote {

Instant WriteAllowance::spend(Instant now, size_t bytes) {
  constexpr std::chrono::seconds credit{12};
  constexpr std::chrono::seconds interval{3};
  constexpr size_t bytes_per_second = 64U << 10;
  next_ = std::max(next_, now - credit) + interval + std::chrono::seconds(bytes / bytes_per_second);
  return next_;
}

SaveData BackgroundSave::load(const SaveData& untouched) {
  finish();
  SaveData save = writer_.load(untouched);
  collect_notices();
  return save;
}

void BackgroundSave::store(Commit commit) {
  if (!thread_.joinable()) {
    start_thread();
  }
  const std::lock_guard lock(mutex_);
  if (waiting_.empty()) {
    changed_.notify_one();
  }
  waiting_.add(std::move(commit));
}

std::vector<EarlierSave> BackgroundSave::earlier_saves() {
  const bool written = finish();
  std::vector<EarlierSave> saves = writer_.earlier_saves();
  if (!written) {
    start_thread();
  }
  return saves;
}

std::vector<Diagnostic> BackgroundSave::take_notices() {
  const std::lock_guard lock(mutex_);
  return std::exchange(notices_, {});
}

bool BackgroundSave::finish() {
  if (thread_.joinable()) {
    {
      const std::lock_guard lock(mutex_);
      finishing_ = true;
    }
    changed_.notify_one();
    thread_.join();
  }
  return !writer_.has_unwritten();
}

void BackgroundSave::start_thread() {
  finishing_ = false;
  thread_ = std::thread([this] { write_until_finished(); });
}

void BackgroundSave::write_until_finished() {
  WriteAllowance allowance;
  for (bool last = false; !last;) {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [&] { return !waiting_.empty() || writer_.has_unwritten() || finishing_; });
    CommitQueue commits = std::exchange(waiting_, {});
    last = finishing_;
    lock.unlock();
    Instant next = allowance.spend(clock_now(), commits.empty() ? 0 : to_bytes(commits.back().save).size());
    for (Commit& commit : commits) {
      writer_.store(std::move(commit));
    }
    last ? writer_.flush() : writer_.retry();
    collect_notices();
    if (writer_.has_unwritten()) {
      next = std::max(next, clock_now() + SaveWriter::retry_time);
    }
    lock.lock();
    changed_.wait_until(lock, next, [&] { return finishing_; });
  }
}

void BackgroundSave::collect_notices() {
  const std::lock_guard lock(mutex_);
  for (Diagnostic& notice : writer_.take_notices()) {
    notices_.push_back(std::move(notice));
  }
}

}  // namespace mote
