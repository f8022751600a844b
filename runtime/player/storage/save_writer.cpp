#include "player/storage/save_writer.hpp"

#include <utility>

namespace mote {
namespace {

constexpr std::chrono::seconds failure_reminder{30};

Diagnostic reworded(const Refusal& refusal, const std::string& start) {
  Diagnostic cause = refusal.diagnostics.front();
  cause.message.insert(0, start);
  return cause;
}

}  // namespace

void CommitQueue::add(Commit commit) {
  if (!empty() && commit.sets_aside == AsideReason::none) {
    back().save = std::move(commit.save);
    return;
  }
  // No more than these would be kept. The first stays, for the sake of the save that it sets aside.
  if (size() > EarlierSaves::capacity) {
    erase(begin() + 1);
  }
  push_back(std::move(commit));
}

SaveWriter::SaveWriter(Storage& storage, SaveName name)
    : stored_(storage, std::move(name), [this](Diagnostic notice) { notices_.push_back(std::move(notice)); }) {}

SaveData SaveWriter::load(const SaveData& untouched) {
  SaveData save;
  try {
    save = stored_.load(untouched);
    stored_.prepare(save);
  } catch (const Refusal& refusal) {
    notices_.push_back(reworded(refusal, "progress cannot be saved: "));
    notices_.back().severity = Diagnostic::Severity::warning;
  }
  return save;
}

void SaveWriter::store(Commit commit) {
  waiting_.add(std::move(commit));
  flush();
}

void SaveWriter::retry() {
  if (has_unwritten() && clock_now() >= retry_at_) {
    write_waiting(false);
  }
}

std::vector<Diagnostic> SaveWriter::take_notices() { return std::exchange(notices_, {}); }

void SaveWriter::write_waiting(bool worth_reminding) {
  try {
    for (; has_unwritten(); waiting_.pop_front()) {
      stored_.write(waiting_.front());
    }
  } catch (const Refusal& refusal) {
    const Instant now = clock_now();
    retry_at_ = now + retry_time;
    if (!failure_told_at_ || (worth_reminding && now - *failure_told_at_ > failure_reminder)) {
      failure_told_at_ = now;
      notices_.push_back(reworded(refusal, "could not save: "));
    }
    return;
  }
  if (std::exchange(failure_told_at_, std::nullopt)) {
    notices_.push_back(as_note("saving works again, and your progress is saved"));
  }
}

}  // namespace mote
