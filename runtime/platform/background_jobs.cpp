#include "platform/background_jobs.hpp"

namespace mote {

void BackgroundJobs::wait() const {
  if (!running_.empty()) {
    running_.back().wait();
  }
}

std::vector<Diagnostic> BackgroundJobs::take_reports() {
  std::vector<Diagnostic> reports;
  while (!running_.empty() && running_.front().wait_for(std::chrono::seconds(0)) == std::future_status::ready) {
    reports.push_back(running_.front().get());
    running_.erase(running_.begin());
  }
  return reports;
}

void BackgroundJobs::run(Job job) {
  constexpr size_t max_waiting = 8;  // each may hold a copy of the cart
  if (running_.size() >= max_waiting) {
    wait();
  }
  auto before = running_.empty() ? std::shared_future<Diagnostic>() : running_.back();
  // The future keeps this function, so it lets go of what it holds.
  auto work = [before = std::move(before), job = std::move(job)]() mutable {
    if (before.valid()) {
      std::exchange(before, {}).wait();
    }
    return std::exchange(job, nullptr)();
  };
  running_.push_back(std::async(std::launch::async, std::move(work)).share());
}

}  // namespace mote
