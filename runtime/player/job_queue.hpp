// Jobs that write a file, and then have one thing to say. platform/background_jobs.hpp does them while the game plays
// on.
#pragma once

#include <functional>
#include <utility>
#include <vector>

#include "core/diagnostic.hpp"

namespace mote {

// They are done one after another, in the order given.
class JobQueue {
 public:
  using Job = std::function<Diagnostic()>;

  JobQueue() = default;
  JobQueue(const JobQueue&) = delete;
  JobQueue& operator=(const JobQueue&) = delete;
  virtual ~JobQueue() = default;

  // A job that throws a Refusal says `failure`, and the cause.
  void start(std::string failure, Job job) {
    run([failure = std::move(failure), job = std::move(job)] {
      try {
        return job();
      } catch (const Refusal& refusal) {
        Diagnostic cause = refusal.diagnostics.front();
        cause.message = failure + ": " + cause.message;
        return cause;
      }
    });
  }

  virtual void wait() const {}
  // Of those that have ended since the last call.
  virtual std::vector<Diagnostic> take_reports() { return std::exchange(reports_, {}); }

 private:
  virtual void run(Job job) { reports_.push_back(std::exchange(job, nullptr)()); }

  std::vector<Diagnostic> reports_;
};

}  // namespace mote
