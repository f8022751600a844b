#include "player/job_queue.hpp"

#include <utility>

namespace mote {

void JobQueue::start(std::string failure, std::function<Diagnostic()> job) {
  auto before = running_.empty() ? std::shared_future<Diagnostic>() : running_.back();
  // The future keeps this function, so it lets go of what it holds.
  auto run = [before = std::move(before), failure = std::move(failure), job = std::move(job)]() mutable {
    if (before.valid()) {
      std::exchange(before, {}).wait();
    }
    try {
      return std::exchange(job, nullptr)();
    } catch (const Refusal& refusal) {
      Diagnostic cause = refusal.diagnostics.front();
      cause.message = failure + ": " + cause.message;
      return cause;
    }
  };
  running_.push_back(std::async(std::launch::async, std::move(run)).share());
}

void JobQueue::wait() const {
  if (!running_.empty()) {
    running_.back().wait();
  }
}

std::vector<Diagnostic> JobQueue::take_reports() {
  std::vector<Diagnostic> reports;
  while (!running_.empty() && running_.front().wait_for(std::chrono::seconds(0)) == std::future_status::ready) {
    reports.push_back(running_.front().get());
    running_.erase(running_.begin());
  }
  return reports;
}

}  // namespace mote
